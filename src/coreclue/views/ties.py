"""An investigator's Drive and named lists, and the question that a call on the Drive asks."""

from typing import Any

from coreclue.model.attempt import Prompt
from coreclue.model.character import Character
from coreclue.model.setting import Change, NamedList
from coreclue.model.state import State
from coreclue.model.steps import DriveCalled
from coreclue.rules import changes, lists, stakes
from coreclue.rules.drives import drive_of
from coreclue.views.base import View
from coreclue.views.prompt_parts import Reply, prompt_parts, titled


class ListView(View):
    name: str
    description: str
    held: tuple[str, ...]
    lost: tuple[str, ...]
    # Whether the rules allow them another.
    has_room: bool
    # What drawing on one does, if it does anything, and why they cannot just now.
    use: str | None
    cannot_use: str | None
    # What losing the next one does.
    loss: str


class DriveCallView(View):
    strength: str
    follow: str
    resist: str


class TiesView(View):
    drive: str
    calls: list[DriveCallView]
    lists: list[ListView]


def ties_view(state: State, me: Character) -> TiesView:
    if me.foe:
        return TiesView("", [], [_list(state, me, name, NamedList()) for name in me.lists | me.lost])
    calls = [
        DriveCallView(name, _sentence(state, me, call.follow), _sentence(state, me, call.resist))
        for name, call in state.ruleset.drives.items()
    ]
    named = [_list(state, me, name, rules) for name, rules in lists.lists_of(state.ruleset, me).items()]
    return TiesView(drive_of(state.ruleset, me), calls, named)


def _sentence(state: State, me: Character, *steps: Change) -> str:
    words = ", then ".join(filter(None, (changes.describe(state, me, each) for each in steps)))
    return f"{words[0].upper()}{words[1:]}." if words else ""


def _list(state: State, me: Character, name: str, rules: NamedList) -> ListView:
    held, lost, most = me.lists.get(name, ()), me.lost.get(name, ()), lists.room(state.ruleset, me, rules)
    return ListView(
        name,
        rules.description,
        held,
        lost,
        has_room=most is None or len(held) + len(lost) < most,
        use=_sentence(state, me, rules.use) if rules.use else None,
        cannot_use=lists.cannot_use(state, me, name) if rules.use else None,
        loss=_sentence(state, me, rules.lose, *[rules.lose_all] * (len(held) == 1)),
    )


@prompt_parts.register
def _(called: DriveCalled, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    me = state.characters[prompt.who]

    def reply(label: str, accept: bool, change: Change) -> Reply:
        losses = (stakes.of_loss(state.ruleset, me, pool, -by) for pool, by in change.pools.items())
        return Reply(
            label, {"accept": accept}, detail=_sentence(state, me, change), warnings=[*filter(None, losses)]
        )

    return titled(
        "The GM calls on your Drive",
        drive_of(state.ruleset, me) or "Your Drive",
        called.text or "It is pulling you on. Do you go with it?",
        replies=[reply("Follow it", True, called.call.follow), reply("Resist it", False, called.call.resist)],
    )
