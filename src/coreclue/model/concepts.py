"""Starting points for a new investigator, and the drafts that are being made from them."""

from coreclue.model.character import Sheet
from coreclue.model.value import Value


class Concept(Value):
    description: str = ""
    # Of both kinds, the most typical first. Those that a game lacks are passed over.
    abilities: tuple[str, ...] = ()
    # It suits only a game that has one of these.
    needs: tuple[str, ...] = ()
    # The ruleset's occupation, package or kit that it stands for.
    template: str = ""


class Concepts(Value):
    concepts: dict[str, Concept]
    # Every suggestion has these, in a game that does.
    templates_for_all: tuple[str, ...] = ()
    abilities_for_all: tuple[str, ...] = ()


class SavedDraft(Value):
    """What the others need to know of an investigator who is still being made."""

    sheet: Sheet
    # The phone counts its changes, so that a request that arrives late cannot bring back an older draft.
    revision: int
    # Real time, in seconds, at which its phone was last heard from.
    at: int
