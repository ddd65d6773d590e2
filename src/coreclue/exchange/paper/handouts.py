"""Handouts, for the players. Titles are left off: they are the GM's labels, and may give the game away."""

from collections.abc import Callable, Collection

from coreclue.exchange.paper.typeset import Data, to_pdf
from coreclue.model.errors import BadInput
from coreclue.model.state import State
from coreclue.mystery.images import image_type


def pictures(state: State, fetch: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """The pictures that will print, by the names that `handouts` gives them."""
    fetched = {name: fetch(digest) for digest, name in _names(state).items()}
    return {name: content for name, content in fetched.items() if content and _prints(content)}


def _names(state: State) -> dict[str, str]:
    digests = dict.fromkeys(handout.image for handout in state.mystery.handouts if handout.image)
    return {digest: f"picture-{number}" for number, digest in enumerate(digests)}


def _prints(content: bytes) -> bool:
    """Whether a picture will print. Each is tried alone, since one bad picture fails a whole document."""
    if not image_type(content):
        return False
    try:
        to_pdf("proof", {}, {"picture": content})
    except BadInput:
        return False
    return True


def lost(state: State, printable: Collection[str]) -> list[str]:
    """A warning for each picture that will not print."""
    names = _names(state)
    return [
        f"{handout.file}:{handout.line}: this picture is damaged or missing, so its page has a gap."
        " Save it again as PNG or JPEG."
        for handout in state.mystery.handouts
        if handout.image and names[handout.image] not in printable
    ]


def handouts(state: State, printable: Collection[str]) -> Data:
    if not state.mystery.handouts:
        raise BadInput("This mystery has no handouts to print. Add a Handout section to its notes.")
    names = {digest: name for digest, name in _names(state).items() if name in printable}
    pages = [
        {
            "paragraphs": [part for part in handout.text.split("\n\n") if part.strip()],
            "picture": names.get(handout.image or ""),
            "lost": bool(handout.image) and handout.image not in names,
        }
        for handout in state.mystery.handouts
    ]
    return {"handouts": pages}
