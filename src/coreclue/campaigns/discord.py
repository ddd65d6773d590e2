"""Posts a recap or a shared clue to a Discord webhook, by Discord's own documentation of webhooks and rate limits.

The address is a secret: it is in no log, archive, view or error.
"""

import asyncio
import logging
import math
import re
import time
from importlib.metadata import version
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from coreclue.model.errors import BadInput
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.views.base import board_view
from coreclue.views.viewers import Wall

if TYPE_CHECKING:
    import httpx

# The name of the campaign's setting.
WEBHOOK = "discord"
LONGEST_MESSAGE = 2000
# Seconds for one sending, waits included.
PATIENCE = 25.0
_MOST_TRIES = 4
_NO_LINK_PREVIEWS = 1 << 2

_PATH = r"/api(?:/v\d+)?(?P<path>/webhooks/\d{1,25}/[\w-]{1,200})/?(?:\?(?:wait=\w+&?)?(?P<thread>thread_id=\d{1,25})?)?"
_DISCORDS = re.compile(rf"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com{_PATH}", re.ASCII)
_LOCAL = re.compile(rf"(?P<origin>http://127\.0\.0\.1:(?P<port>\d{{1,5}})){_PATH}", re.ASCII)
_MARKUP = re.compile(r"https?://[^\s<>*|`]+|(?P<mark>[\\*_~`|\[\]<]|^[ \t]*[#>-])", re.MULTILINE)

# httpx logs each request's address.
logging.getLogger("httpx").setLevel(logging.WARNING)


class ForDiscord(Value):
    """A session's recap, or an item of the case board. With neither, a test message."""

    recap: int = 0
    item: str = ""


class Post(NamedTuple):
    heading: str
    text: str
    picture: str | None = None


class Unsent(Exception):
    """Discord did not take a message."""


class WebhookGone(Unsent):
    """Discord asks that such an address is never used again."""


def endpoint(address: str, hosted: bool) -> str:
    """Where to post, built afresh from the address's parts. At home it may also be a program on this computer."""
    local = None if hosted else _LOCAL.fullmatch(address)
    found = local if local and 0 < int(local["port"]) < 2**16 else _DISCORDS.fullmatch(address)
    if not found:
        raise BadInput(
            "That is not a Discord webhook. Use Copy Webhook URL in Discord: it starts with"
            " https://discord.com/api/webhooks/."
        )
    origin = local["origin"] if local else "https://discord.com"
    # Without `wait`, a message that Discord fails to keep gives no error.
    return f"{origin}/api/v10{found['path']}?{'&'.join(filter(None, ('wait=true', found['thread'])))}"


def post_of(state: State, what: ForDiscord) -> Post:
    """Only what every player has been shown."""
    if what.item:
        item = next((each for each in board_view(state, Wall()).items if each.id == what.item), None)
        if item is None:
            raise BadInput(
                "Only what is on every player’s board can go to Discord. Share it with everyone first."
            )
        heading = item.title or {"clue": "A clue", "handout": "A handout"}.get(item.kind, "From the GM")
        return Post(" · ".join(filter(None, (heading, item.credit))), item.text, item.image)
    if not what.recap:
        return Post("Coreclue", "This channel is linked. Recaps and clues will appear here.")
    if not (recap := state.book.recaps.get(what.recap)):
        raise BadInput(f"Share the recap of session {what.recap} with the players first.")
    return Post(f"Recap of session {recap.session}", recap.text)


def _plain(text: str) -> str:
    """Her words, so that Discord makes no heading, spoiler, mention or disguised link of them."""
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}" if found["mark"] else found[0], text)


def _fits(text: str) -> bool:
    """An emoji may count twice."""
    return len(text.encode("utf-16-le")) // 2 <= LONGEST_MESSAGE


def messages(post: Post) -> list[str]:
    """The post in as few messages as fit. It is cut between paragraphs, or else between words."""
    pieces = [f"**{_plain(' '.join(post.heading.split()))}**\n"]
    for line in _plain(post.text).splitlines(keepends=True):
        pieces += [line] if _fits(line) else re.findall(r"(?:\\.|\S){1,300}\s?|\s", line)
    parts = [""]
    for piece in pieces:
        if not _fits(parts[-1] + piece):
            parts.append("")
        parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def _seconds(text: object) -> float | None:
    try:
        seconds = float(str(text))
    except ValueError:
        return None
    return seconds if 0 <= seconds < math.inf else None


def _wait_asked(response: "httpx.Response") -> float:
    """How long Discord wants before the next request."""
    headers = response.headers
    if response.status_code != 429:
        is_spent = headers.get("X-RateLimit-Remaining") == "0"
        return (_seconds(headers.get("X-RateLimit-Reset-After")) or 0) if is_spent else 0
    try:
        exact = msgspec.json.decode(response.content, type=dict).get("retry_after")
    except msgspec.DecodeError:
        exact = None
    return _seconds(exact) or _seconds(headers.get("Retry-After")) or 1


def _check(response: "httpx.Response") -> None:
    status = response.status_code
    if status in (401, 404):
        raise WebhookGone(
            "Discord no longer has that webhook, so it is forgotten. Link a new one under Discord."
        )
    if status >= 500:
        raise Unsent(f"Discord is having trouble (error {status}). Look in the channel before you try again.")
    if status == 400:
        raise Unsent(
            "Discord refused the message. A forum channel needs ?thread_id= and a post’s id after the URL."
        )
    if not response.is_success:
        raise Unsent(f"Discord did not take the message (answer {status}). Check the webhook in Discord.")


class Channel:
    """One campaign's sendings. They go one at a time, and no sooner than Discord has asked."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._url, self._not_before = "", 0.0

    async def send(self, url: str, parts: list[str], picture: bytes | None = None) -> None:
        """Raises `Unsent`, with words for the GM. Only what Discord surely did not take is tried again."""
        # Imported here, since it would slow every start.
        import httpx

        sent, deadline = 0, time.monotonic() + PATIENCE
        # Making a client reads the certificates from disk.
        client = await asyncio.to_thread(
            httpx.AsyncClient,
            headers={"User-Agent": f"DiscordBot (coreclue, {version('coreclue')})"},
            follow_redirects=False,
            trust_env=url.startswith("https:"),
            timeout=None,
        )
        try:
            async with asyncio.timeout(PATIENCE), client, self._turn:
                if url != self._url:
                    self._url, self._not_before = url, 0
                for part in parts:
                    await self._post(client, part, picture if sent + 1 == len(parts) else None, deadline)
                    sent += 1
            return
        except Unsent as refused:
            failure = refused
        except httpx.ConnectError:
            failure = Unsent("Discord cannot be reached. Is this computer online?")
        except (httpx.HTTPError, TimeoutError):
            failure = Unsent("Discord did not answer. Look in the channel before you try again.")
        raise type(failure)(
            f"{failure} Only {sent} of its {len(parts)} parts went." if sent else str(failure)
        )

    async def _post(
        self, client: "httpx.AsyncClient", text: str, picture: bytes | None, deadline: float
    ) -> None:
        message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
        for _ in range(_MOST_TRIES):
            if self._not_before > deadline:
                break
            await asyncio.sleep(self._not_before - time.monotonic())
            if picture:
                name = "picture.png" if picture.startswith(b"\x89PNG") else "picture.jpg"
                fields = {"payload_json": msgspec.json.encode(message).decode()}
                response = await client.post(self._url, data=fields, files={"files[0]": (name, picture)})
            else:
                response = await client.post(self._url, json=message)
            self._not_before = time.monotonic() + _wait_asked(response)
            if response.status_code != 429:
                return _check(response)
        wait = max(math.ceil(self._not_before - time.monotonic()), 2)
        raise Unsent(f"Discord asks for a pause. Try again in {wait} seconds.")
