"""The action that adds a rating of the holder's to an ally's investigative pool."""

from coreclue.model.effect import Action
from coreclue.model.steps import Option, Steps
from coreclue.rules import attendance
from coreclue.rules.effects import running
from coreclue.rules.effects.happening import Happening
from coreclue.rules.effects.running import handles
from coreclue.rules.play import Play


@handles("lend")
def _lend(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    """Asks who, and then which ability. Without `ask` nothing may wait, so the GM is told to add the points."""
    points = play.rating(steps.you, action.lend)
    if not (play.asks or steps.picked):
        play.say(f"{steps.title}: the GM adds {points} to an investigative pool of an ally’s.")
        return steps
    if steps.picked not in play.state.characters:
        allies = (each for each in attendance.present(play.state) if each.id != steps.you)
        options = [
            Option(each.name, (steps.but(picked=each.id).first(action),))
            for each in allies
            if _abilities(play, each.id)
        ]
        return running.choose(play, steps, "Who?", options)
    ally, rest = steps.picked, steps.but(picked="")
    gifts = {name: Action(regain=points, pools=(name,), beyond=True) for name in _abilities(play, ally)}
    options = [Option(name, (rest.but(you=ally, actions=(gift,)), rest)) for name, gift in gifts.items()]
    return running.choose(play, rest, f"Which of {play[ally].name}’s abilities?", options)


def _abilities(play: Play, who: str) -> list[str]:
    rated = (name for name, rating in play[who].ratings.items() if rating)
    return sorted(name for name in rated if play.ruleset.ability(name).investigative)
