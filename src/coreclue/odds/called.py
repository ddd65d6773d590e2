"""The odds of a QuickShock fight or a Challenge that is about to be called, found by playing it on a copy."""

from functools import partial
from typing import NamedTuple

from coreclue.model.attempt import GM, Challenge
from coreclue.model.commands import cards
from coreclue.model.commands.rolls import Answer
from coreclue.model.effect import Outcome, Rule
from coreclue.model.events import Concluded, EffectGained
from coreclue.model.state import QuickFight, State
from coreclue.model.value import Value
from coreclue.odds.quickshock import chance_of_total
from coreclue.odds.scratch import Die, Scratch, shares, with_faces
from coreclue.odds.stand_ins import affordable
from coreclue.rules import conditions, roll
from coreclue.rules.decide import decide, finish
from coreclue.rules.effects import hand
from coreclue.rules.one2one import challenges, edges
from coreclue.rules.play import Play
from coreclue.rules.quickshock import fights, opposition

# The most times that one question is played. Four dice in a Challenge, or three in a fight, are played every way.
CHALLENGE_PLAYS, FIGHT_PLAYS = 6**4, 300


class Fate(NamedTuple):
    minor: float
    major: float
    # They are dealt their Final card.
    end: float


class QuickOdds(Value):
    victory: float
    # By id.
    fates: dict[str, Fate]
    # 0 when exact.
    trials: int


class _Fought(NamedTuple):
    victory: bool
    margins: tuple[int, ...]
    fates: tuple[Fate, ...]
    # The total is the sum of the margins, and each fighter rolled one die for it.
    plain: bool


def challenge_odds(
    state: State, command: cards.Challenge, extra_dice: int
) -> tuple[dict[Outcome, float], int]:
    """The chance of each outcome, and the number of trials: 0 when exact. No card's offer is taken up."""

    def begin(play: Play) -> None:
        attempt = challenges.set_up(play, command)
        if command.edge:
            attempt = edges.spend(play, attempt, hand.held_called(play[attempt.who], command.edge)[0], None)
        assert isinstance(attempt.purpose, Challenge)
        dice = attempt.purpose.edge_dice + extra_dice
        purpose = attempt.purpose.but(edge_dice=dice, stakes={}, extra_problem=None, ask=False)
        roll.begin(play, attempt.but(purpose=purpose))
        finish(play)

    def outcome(d6: Die) -> Outcome:
        game = Scratch(state.but(prompts={}), d6)
        game.act(begin)
        while waiting := [prompt for prompt in game.state.prompts.values() if prompt.kind == "challenge"]:
            game.do(Answer(command.who, waiting[0].id, accept=True))
        results = (event.result for event in game.events if isinstance(event, Concluded))
        return next(results, None) or "setback"

    return shares(outcome, CHALLENGE_PLAYS)


def planned_fight(state: State, command: cards.QuickFight) -> QuickFight:
    return opposition.set_up(Play(state, GM, lambda: 1), command)


def quick_fight_odds(state: State, command: cards.QuickFight, spend: int) -> QuickOdds:
    """Everyone fights, spends that much or what they can, and pays the Toll if they can."""
    state = state.but(quick=None, prompts={})
    fight = planned_fight(state, command)
    fighters = [(state.characters[who], turn.ability) for who, turn in fight.turns.items()]
    spends = {each.name: affordable(state, each, ability, spend) for each, ability in fighters}
    play = partial(_fight_once, state, command.but(spends=spends, supports={}, ask=False), fight)
    # While nobody's die bears on anyone else, six plays show all that each face does to each fighter.
    by_face = [with_faces(play, [], face)[0] for face in range(1, 7)]
    if all(each.plain for each in by_face) and not _entangled(state, fight):
        victory = chance_of_total(map(list, zip(*(each.margins for each in by_face), strict=True)), 0)
        weighed, trials = [(each, 1 / 6) for each in by_face], 0
    else:
        chances, trials = shares(play, FIGHT_PLAYS)
        weighed = list(chances.items())
        victory = sum(chance for each, chance in weighed if each.victory)
    fates = {
        who: Fate(*(sum(each.fates[seat][part] * chance for each, chance in weighed) for part in range(3)))
        for seat, who in enumerate(fight.turns)
    }
    return QuickOdds(victory, fates, trials)


def _fight_once(state: State, command: cards.QuickFight, planned: QuickFight, d6: Die) -> _Fought:
    dice_before_the_result = 0

    def counted_die() -> int:
        nonlocal dice_before_the_result
        dice_before_the_result += not any(isinstance(event, Concluded) for event in play.events)
        return d6()

    play = Play(state, GM, counted_die, state.table_time, force=command.force)
    decide(play, command)
    fight = play.state.quick
    assert fight and planned.minor
    gained = {
        (e.who, e.effect.card.title) for e in play.events if isinstance(e, EffectGained) and e.effect.card
    }
    finals = {prompt.who for prompt in play.state.prompts.values() if prompt.kind == "final"}
    margins = tuple((fight.turns[who].margin or 0) if who in fight.turns else 0 for who in planned.turns)
    fates = tuple(
        Fate(
            margin == -1 or (margin >= 0 and (who, planned.minor.title) in gained),
            margin < -1,
            who in finals or conditions.gone(state.ruleset, play[who]),
        )
        for who, margin in zip(planned.turns, margins, strict=True)
    )
    summed = fight.total == sum(min(margin, fights.BEST_MARGIN) for margin in margins)
    return _Fought(fight.victory, margins, fates, summed and dice_before_the_result == len(margins))


def _entangled(state: State, fight: QuickFight) -> bool:
    """Whether a card, held or about to be dealt, could tie one fighter's fate to any die but their own."""
    held = [rule for each in state.party for _, card in each.cards for rule in card.rules]
    dealt = [rule for card in (fight.minor, fight.major) if card for rule in card.rules]
    for rule in (each for written in held for each in written.with_started()):
        for trigger in filter(None, (rule.on, rule.until, *rule.after)):
            tested = trigger.test and state.ruleset.among(state.ruleset.roles.melee, trigger.test)
            if trigger.at in ("fight won", "fight lost"):
                return True
            if (tested or trigger.card) and (trigger.by != "you" or rule.to != "you"):
                return True
            if (tested or trigger.card or trigger.at in ("fight end", "discarded")) and _goes_further(rule):
                return True
    return any(rule.on and rule.on.at == "gained" and _goes_further(rule) for rule in dealt)


def _goes_further(rule: Rule) -> bool:
    """Whether it acts on someone else, or rolls a die that may change a hand or a pool."""
    actions = list(rule.actions())
    on_others = any(each.to != "you" or (each.start and each.start.to != "you") for each in actions)
    rolls = any(each.roll or each.test or "die" in str(each.lose) for each in actions)
    return on_others or (rolls and any(each.kind not in ("roll", "test", "say", "note") for each in actions))
