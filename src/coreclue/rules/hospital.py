"""The stay in hospital that follows a serious wound. `pools` sets its length, and `clock` ends it."""

from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import conditions
from coreclue.rules.play import Play

IN_HOSPITAL = "hospitalized"


def admit_the_stabilized(play: Play) -> None:
    """Takes them out of action once the story moves on. Each is admitted once, so one whom the GM lets out stays out."""
    if IN_HOSPITAL not in play.ruleset.conditions or play.state.fight:
        return
    for patient in conditions.living(play.state):
        if minutes_left(play.state, patient) and "admitted" not in patient.marks:
            play.mark(patient.id, "admitted", 1)
            conditions.gain(play, patient.id, IN_HOSPITAL)


def end_stay(play: Play, who: str) -> None:
    """They are discharged, or bleeding again."""
    conditions.lose(play, who, IN_HOSPITAL)
    play.mark(who, "admitted", None)


def minutes_left(state: State, patient: Character) -> int:
    """World time until their discharge; 0 if they are not convalescing."""
    due = (t.due for t in state.timers.values() if t.kind == "discharge" and t.who == patient.id)
    return next(due, state.clock) - state.clock
