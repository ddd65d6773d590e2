"""The group as a whole: its size, who is still being made, and what nobody has."""

from collections.abc import Collection

from coreclue.model.state import State
from coreclue.rules import group
from coreclue.views.base import View

UNNAMED = "a newcomer"


class GroupView(View):
    players: int
    # How many are being played, and the names of those still being made.
    joined: int
    building: list[str]
    gaps: list[str]
    locked: bool


def group_view(state: State, seated: Collection[str], now: int) -> GroupView:
    ruleset, members, drafts = state.ruleset, group.members(state, seated), group.drafts(state, now)
    return GroupView(
        players=group.head_count(ruleset),
        joined=len(members),
        building=[each.name or UNNAMED for each in drafts],
        gaps=group.gaps(ruleset, [*members, *drafts]),
        locked=ruleset.switches.builds_locked,
    )
