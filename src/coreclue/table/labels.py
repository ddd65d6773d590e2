"""The name of an action, for Undo and Redo: what was done, and not the first thing that followed from it."""

from coreclue.model import events as e
from coreclue.model.attempt import GM
from coreclue.model.commands import Command, cards, characters, chases, fights, rolls, standard, story
from coreclue.model.names import listed
from coreclue.rules.play import Play
from coreclue.table.wording import word

_ROLL = (e.Rolled, e.PromptOpened)
# The events that say what a command did. Any other command's first line says so.
_HEADLINES: dict[type[Command], tuple[type[e.Event], ...]] = {
    story.EnterScene: (e.ScenesOpened,),
    story.Share: (e.Posted,),
    fights.StartFight: (e.FightChanged,),
    fights.EndFight: (e.FightChanged,),
    fights.Attack: _ROLL,
    rolls.Test: _ROLL,
    chases.StartChase: (e.Remark,),
    rolls.Answer: (e.Rolled,),
}
# These begin with what follows from them, so their titles come first.
_TITLED = (
    *(cards.Hazard, cards.HunkerDown, rolls.Contest, rolls.StabilityTest, story.LeaveScene, story.Refresh),
    *(
        standard.ParadoxTest,
        standard.Showdown,
        standard.TollTest,
        standard.TimeOut,
        standard.Flee,
        standard.Reload,
    ),
)
_MOST_NAMES = 5


def command_label(command: Command, play: Play) -> str:
    """`play` has decided the command."""
    title = command.__doc__ or ""
    if isinstance(command, characters.RemoveCharacter):
        gone = [
            each.name for id, each in play.states[0].characters.items() if id not in play.state.characters
        ]
        return f"Remove {_names(gone)}"
    if isinstance(command, characters.AddFoe) and command.count > 1:
        return arrivals_label(play)
    lines = _gm_lines(play, _HEADLINES.get(type(command), ())) or _gm_lines(play, (e.Event,))
    if not lines:
        return title
    return f"{title}: {lines[0]}" if isinstance(command, _TITLED) else lines[0]


def arrivals_label(play: Play) -> str:
    before = play.states[0].characters
    return f"Add {_names([each.name for id, each in play.state.characters.items() if id not in before])}"


def _names(names: list[str]) -> str:
    return listed(names) if 0 < len(names) <= _MOST_NAMES else f"{len(names)} characters"


def _gm_lines(play: Play, kinds: tuple[type[e.Event], ...]) -> list[str]:
    """The GM's lines for those kinds of event, without the objections that she overruled or was warned of."""
    return [
        line.text
        for at, event in enumerate(play.events)
        if isinstance(event, kinds)
        and not (isinstance(event, e.Remark) and event.kind in ("ruling", "warning"))
        for line in word([event], [*play.states[at : at + 2], play.state])
        if line.audience == GM
    ]
