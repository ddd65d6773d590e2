"""The group that a new investigator is built to fit: how large it is, who is in it, and what none of them has."""

from collections.abc import Collection, Sequence

from coreclue.model.character import Character, Sheet
from coreclue.model.reuse import reused
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.model.state import State
from coreclue.rules.conditions import living

USUAL_PLAYERS = 4
# Seconds after its phone was last heard from for which a draft still counts.
DRAFT_LASTS = 900


def head_count(ruleset: Ruleset) -> int:
    """How many players the budgets are for. Only the GM can change it, so everyone gets the same."""
    return 1 if ruleset.system.solo else ruleset.switches.regular_players or USUAL_PLAYERS


def is_ordinary(ability: Ability) -> bool:
    """Whether any new investigator could be expected to have it."""
    out_of_reach = ability.exotic or ability.special or ability.needs_training
    return not (out_of_reach or ability.rare or ability.category == "Exotic")


@reused(128)
def ordinary(ruleset: Ruleset, kind: str) -> list[str]:
    abilities = map(ruleset.ability, ruleset.abilities)
    return [each.name for each in abilities if each.kind == kind and is_ordinary(each)]


def members(state: State, seated: Collection[str]) -> list[Character]:
    """The investigators whom somebody plays. A ready-made one counts once picked, or once named in a roll call."""
    return [
        each
        for each in living(state)
        if each.id in seated or "banking" in each.marks or (state.roll_call_session and not each.away)
    ]


def drafts(state: State, now: int, but: str = "") -> list[Sheet]:
    saved = (draft for id, draft in state.desk.drafts.items() if id != but)
    return [draft.sheet for draft in saved if draft.sheet.ratings and now - draft.at < DRAFT_LASTS]


def gaps(ruleset: Ruleset, sheets: Sequence[Sheet]) -> list[str]:
    """The ordinary investigative abilities that none of them has. A lone detective has Sources for those."""
    return [] if ruleset.system.solo else _gaps(ruleset, *(sheet.ratings for sheet in sheets))


@reused(512)
def _gaps(ruleset: Ruleset, *ratings: dict[str, int]) -> list[str]:
    sheets = [Sheet("", each) for each in ratings]
    names = ordinary(ruleset, "investigative")
    return sorted(name for name in names if not any(sheet.rating(ruleset, name) for sheet in sheets))
