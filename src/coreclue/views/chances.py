"""The odds of a QuickShock fight, a Challenge or a chase that the GM is about to call. Only she sees them."""

from coreclue.model import attempt as rolls
from coreclue.model.attempt import GM
from coreclue.model.commands import cards
from coreclue.model.commands.chases import ChangeChase, StartChase
from coreclue.model.effect import OUTCOMES
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.odds import called, chases
from coreclue.odds.scratch import Scratch
from coreclue.rules.one2one import challenges
from coreclue.rules.play import Play
from coreclue.rules.quickshock import fights
from coreclue.views.base import View

SPENDS = range(4)
FOES_SPEND = 2

# `ChangeChase` stands for the chase as it is.
Weighed = cards.QuickFight | cards.Challenge | StartChase | ChangeChase


class ChanceRow(View):
    label: str
    chances: list[float]


class Chances(View):
    caption: str
    heads: list[str]
    rows: list[ChanceRow]
    # The fewest plays behind any simulated row; 0 if all are exact.
    trials: int
    assumed: str
    left_out: str


def _no_dice() -> int:
    raise AssertionError("Setting up a roll rolls nothing.")


def chances(state: State, command: Weighed) -> Chances:
    if isinstance(command, cards.Challenge):
        return _challenge(state, command)
    if isinstance(command, cards.QuickFight):
        return _fight(state, command)
    if isinstance(command, StartChase):
        game = Scratch(state.but(chase=None, prompts={}), lambda: 3)
        game.do(command)
        state = game.state
    return _chase(state)


def _chase(state: State) -> Chances:
    if not state.chase or state.chase.over:
        raise Refusal("no_chase", "No chase is going on.")
    found = {spend: chases.at_table(state, spend, FOES_SPEND) for spend in SPENDS}
    entrants = [state.characters[who] for who in state.chase.entrants]
    foes = f" Foes spend {FOES_SPEND}." * any(each.foe for each in entrants)
    changing = [
        card.title
        for each in entrants
        for _, card in each.cards
        if any(rule.on or rule.until for rule in card.rules)
    ]
    left_out = [
        "what hazards do",
        "changing ability",
        *(f"what sets off {title}" for title in dict.fromkeys(changing)),
    ]
    left_out += ["dedicated pools"] * any(item.ability for each in entrants for item in each.items)
    return Chances(
        "Gets away",
        [state.characters[who].name if who in state.characters else state.chase.foe for who in found[0]],
        [
            ChanceRow(f"Spending {spend} each", [each.escapes for each in odds.values()])
            for spend, odds in found.items()
        ],
        0,
        f"The investigators spend that on every exchange while their points last.{foes}",
        "; ".join(left_out),
    )


def _challenge(state: State, command: cards.Challenge) -> Chances:
    attempt = challenges.set_up(Play(state, GM, _no_dice), command)
    assert isinstance(attempt.purpose, rolls.Challenge)
    extra_dice = {"As it stands": 0, "With an Edge die": 1}
    if attempt.purpose.extra_problem:
        extra_dice |= {"With the Extra Problem": 1, "With both": 2}
    found = {dice: called.challenge_odds(state, command, dice) for dice in set(extra_dice.values())}
    return Chances(
        f"Advance on {attempt.difficulty}",
        ["Advance", "Hold", "Setback"],
        [
            ChanceRow(label, [found[dice][0].get(outcome, 0) for outcome in OUTCOMES])
            for label, dice in extra_dice.items()
        ],
        max(trials for _, trials in found.values()),
        "The cards in hand are counted.",
        "what else an Edge could buy, and choices that cards offer",
    )


def _fight(state: State, command: cards.QuickFight) -> Chances:
    fight = called.planned_fight(state, command)
    absent, hardest = fights.absentees(state, fight), max(turn.difficulty for turn in fight.turns.values())
    found = {spend: called.quick_fight_odds(state, command, spend) for spend in SPENDS}
    return Chances(
        f"Difficulty {hardest}, Toll {fight.toll + absent}{f', with {absent} sitting out' if absent else ''}",
        ["Victory", "Minor card", "Major card", "The end"],
        [
            ChanceRow(
                f"Spending {spend} each", [odds.victory, *map(max, zip(*odds.fates.values(), strict=True))]
            )
            for spend, odds in found.items()
        ],
        max(odds.trials for odds in found.values()),
        "The cards in hand are counted, and all pay the Toll if they can. Risks are for whoever is most exposed.",
        "support actions, and choices that cards offer",
    )
