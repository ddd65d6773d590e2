"""After a fight's result: Tolls, Fight Benefits, and a change of objective."""

from coreclue.model.attempt import Prompt
from coreclue.model.character import Character
from coreclue.model.commands.cards import ChangeObjective
from coreclue.model.commands.rolls import Answer
from coreclue.model.effect import Action, Card
from coreclue.model.errors import Refusal
from coreclue.model.events import QuickFightChanged
from coreclue.model.names import find, listed
from coreclue.model.state import QuickFight, State
from coreclue.model.steps import Benefit, Option, Payment, Steps
from coreclue.rules import conditions, pools, prompts
from coreclue.rules.effects import active_rules, running
from coreclue.rules.effects.evaluate import PUSHES, Evaluator
from coreclue.rules.effects.point_actions import shift
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock.opposition import objective_called


def charge_toll(play: Play, who: str, toll: int, instead: Card | None) -> None:
    """Asks them to pay the whole Toll or take the card. With no card to take, they pay what they can."""
    if conditions.gone(play.ruleset, play[who]):
        return
    toll += active_rules.toll(play.state, play[who])
    facts, steps = Evaluator(play.state, play[who], None), Steps(who, (), "The Toll")
    payable = tuple(pool for pool in facts.pools(play.ruleset.quickshock.toll_pools) if facts.points(pool))
    if toll <= 0:
        return
    if instead is None:
        running.run(
            play, steps.first(Action(lose=toll, pools=play.ruleset.quickshock.toll_pools, split=True))
        )
        return
    taking = Option(
        f"Take {instead.title} instead", (steps.first(Action(gain=(f"{instead.deck}: {instead.title}",))),)
    )
    if facts.points(*payable) < toll:
        play.say(f"{play[who].name} cannot pay the Toll.")
        running.take(play, taking)
    else:
        play.ask("toll", who, Payment(steps, toll, payable, instead=taking))


def refreshable(state: State, character: Character) -> list[str]:
    """What a Fight Benefit can refresh: any general ability but those that pay Tolls."""
    barred = tuple(f"not {pool}" for pool in state.ruleset.quickshock.toll_pools)
    return [ability for ability in character.ratings if state.ruleset.among(ability, ("General", *barred))]


def offer_benefit(play: Play, who: str) -> None:
    if conditions.gone(play.ruleset, play[who]):
        return
    if refreshable(play.state, play[who]):
        play.ask("benefit", who, Benefit())
    else:
        shift(play, who, PUSHES, 1)


@prompts.resume.register
def _(_: Benefit, play: Play, prompt: Prompt, answer: Answer) -> None:
    character, wanted = play[prompt.who], answer.benefit or ""
    allowed = refreshable(play.state, character)
    if find(wanted, ["push"]):
        shift(play, character.id, PUSHES, 1)
        return
    ability = character.own(play.ruleset, wanted)
    if ability is None:
        raise Refusal("wrong_choice", f"The benefit is a Push, or a refresh of {listed(allowed, 'or')}.")
    if ability not in allowed:
        play.object("wrong_choice", f"A Fight Benefit cannot refresh {ability}.")
    pools.refresh(play, character.id, ability)


def other_objectives(fight: QuickFight) -> list[str]:
    """The objectives that the winners of this fight could change to."""
    return [each for each in fight.no_harder if each != fight.objective] if fight.victory else []


@perform.register
def change_objective(command: ChangeObjective, play: Play) -> None:
    """Nothing is scored again: they only describe a different victory."""
    fight, objective = play.state.quick, objective_called(play.state, command.objective)
    if fight is None or not fight.victory or fight.defence:
        raise Refusal("no_fight", "An objective changes only once a fight against a foe has been won.")
    if objective not in fight.no_harder:
        play.object("wrong_objective", f"To {objective} was harder than what they set out to do.")
    play.emit(QuickFightChanged(fight.but(objective=objective)))
    play.say(f"They all agree on a new objective: {objective}.")
