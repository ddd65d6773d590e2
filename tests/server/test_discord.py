"""Sending to Discord. Every request goes to a mock on 127.0.0.1; other addresses are only ever checked as text."""

import asyncio
import io
import re
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from PIL import Image

from coreclue.campaigns import discord
from coreclue.campaigns.discord import Channel, Post, Unsent, endpoint, messages
from coreclue.model.errors import BadInput
from coreclue.store import values
from coreclue.store.database import Database
from tests.server.discord import TOKEN, mock_discord
from tests.server.serving import IMOGEN, TICK, eventually

PATH = "/api/webhooks/123/abc-_9"


@pytest.fixture
def mock():
    with mock_discord() as mock:
        yield mock


def send(mock, *parts, channel=None):
    asyncio.run((channel or Channel()).send(endpoint(mock.address, hosted=False), list(parts)))


def contents(mock):
    return [each["body"]["content"] for each in mock.heard]


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "canary.discord.com", "ptb.discord.com"])
def test_discords_own_addresses_all_lead_to_one(host):
    wanted = "https://discord.com/api/v10/webhooks/123/abc-_9?wait=true"
    assert endpoint(f"https://{host}{PATH}", hosted=True) == wanted
    assert endpoint(f"https://{host}{PATH}/?thread_id=7", hosted=True) == f"{wanted}&thread_id=7"


@pytest.mark.parametrize("hosted", [True, False])
@pytest.mark.parametrize(
    "address",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com.example.invalid{PATH}",
        f"https://discord.com@example.invalid{PATH}",
        f"https://example.invalid/https://discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com{PATH}/../../users",
        f"https://discord.com{PATH}\n",
        f"https://dіscord.com{PATH}",
        f"http://127.0.0.1:99999{PATH}",
        "https://discord.com/channels/1/2",
    ],
)
def test_any_other_address_is_refused_without_being_repeated(address, hosted):
    with pytest.raises(BadInput, match="not a Discord webhook") as refused:
        endpoint(address, hosted)
    assert "abc" not in str(refused.value)


@pytest.mark.parametrize("text", ["A fine word. " * 1500, "😱" * 3000, "*" * 5000, "One line.\n\n" * 900])
def test_a_long_text_is_cut_to_fit_and_loses_nothing(text):
    parts = messages(Post("Recap", text))
    assert len(parts) > 1
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    read = "".join(re.sub(r"\\(.)", r"\1", part) for part in parts)
    assert "".join(read.split()) == "**Recap**" + "".join(text.split())


def test_her_words_stay_text():
    [sent] = messages(
        Post("A *clue*", "# No heading\n||x|| [a](b) <@1> well-read https://example.invalid/a_b")
    )
    assert sent == (
        "**A \\*clue\\***\n\\# No heading\n\\|\\|x\\|\\| \\[a\\](b) \\<@1> well-read https://example.invalid/a_b"
    )


@pytest.mark.parametrize(
    ("answer", "heard"),
    [
        ((429, {"Retry-After": 1}, '{"retry_after": 0.3}'), ["one", "one", "two"]),
        ((429, {"Retry-After": 0.3}, "<html>"), ["one", "one", "two"]),
        ((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 0.3}, "{}"), ["one", "two"]),
    ],
)
def test_it_waits_as_long_as_discord_asks(mock, answer, heard):
    mock.answers.append(answer)
    began = time.monotonic()
    send(mock, "one", "two")
    assert time.monotonic() - began >= 0.29
    assert contents(mock) == heard


def test_a_long_pause_is_told_and_kept(mock):
    mock.answers += [(200, {}, "{}"), (429, {}, '{"retry_after": 599.5}')]
    channel = Channel()
    with pytest.raises(Unsent, match=r"in (59\d|600) seconds. Only 1 of its 3 parts went"):
        send(mock, "one", "two", "three", channel=channel)
    with pytest.raises(Unsent, match="asks for a pause"):
        send(mock, "again", channel=channel)
    assert contents(mock) == ["one", "two"]


@pytest.mark.parametrize(
    ("status", "words"), [(307, "answer 307"), (400, "refused"), (502, "having trouble")]
)
def test_a_failure_is_told_and_no_redirect_is_followed(mock, status, words):
    mock.answers.append((status, {"Location": f"{mock.address}-elsewhere"}, ""))
    with pytest.raises(Unsent, match=words):
        send(mock, "one", "two")
    assert contents(mock) == ["one"]


def test_silence_is_given_up_on(mock, monkeypatch):
    monkeypatch.setattr(discord, "PATIENCE", 0.3)
    mock.may_answer.clear()
    with pytest.raises(Unsent, match="did not answer"):
        send(mock, "one")


def test_the_gm_sends_what_everyone_has_while_play_goes_on(host, mock):
    imogen = host.start().sit(IMOGEN)
    host.do("share", text="@everyone The boat was let.")
    host.do("share", text="For one", to=IMOGEN)
    private, public = (item["id"] for item in host.view()["board"]["items"])

    def sent(**what):
        return host.ask("/screen/discord/send", what).json()

    assert "No Discord channel" in sent(item=public)["message"]
    assert host.ask("/screen/discord", {"address": f" {mock.address}\n"}).json() == {"linked": True}
    assert "every player" in sent(item=private)["message"]
    assert "Share the recap" in sent(recap=1)["message"]
    assert mock.heard == []

    mock.may_answer.clear()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(sent, item=public)
        [request] = eventually(lambda: mock.heard)
        host.do(**TICK)
        assert not sending.done()
        mock.may_answer.set()
        assert sending.result() is None
    assert request["path"] == f"/api/v10/webhooks/123/{TOKEN}?wait=true"
    assert request["headers"]["User-Agent"].startswith("DiscordBot (")
    assert request["body"]["allowed_mentions"] == {"parse": []}
    assert request["body"]["content"] == "**From the GM**\n@everyone The boat was let."

    Image.new("RGB", (9, 9)).save(picture := io.BytesIO(), "PNG")
    host.ask("/screen/pictures/show", content=picture.getvalue()).raise_for_status()
    assert sent(item=host.view()["board"]["items"][0]["id"]) is None
    assert all(part in mock.heard[-1]["body"] for part in (b"files[0]", b"\x89PNG", b'{"parse":[]}'))

    with zipfile.ZipFile(io.BytesIO(host.ask("/screen/export/archive").content)) as archive:
        out = [archive.read(name) for name in archive.namelist()]
    out += [host.ask(path).content for path in ("/view", "/screen/discord", "/screen/export/log")]
    out += [host.ask(path, key=imogen).content for path in ("/view", "/screen/dossier")]
    mock.answers.append((404, {}, "{}"))
    assert "no longer has that webhook" in (told := sent()["message"])
    assert not any(TOKEN.encode() in each for each in (*out, told.encode(), host.errors.read_bytes()))
    assert host.ask("/screen/discord").json() == {"linked": False}


def test_a_host_neither_keeps_nor_uses_a_local_address(serve, mock, tmp_path):
    table = serve().table()
    assert table.ask("/screen/discord", {"address": mock.address}).status_code == 400
    assert table.ask("/screen/discord").json() == {"linked": False}
    # As if the folder had been brought from home.
    with (
        closing(Database(tmp_path / "data" / "coreclue.sqlite")) as database,
        database.writing() as connection,
    ):
        values.put(connection, table.id, discord.WEBHOOK, mock.address)
    assert "not a Discord webhook" in table.ask("/screen/discord/send", {}).json()["message"]
    assert mock.heard == []
