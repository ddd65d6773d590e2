"""The odds of a QuickShock fight or a Challenge that the GM is about to call. Only she sees them."""

from typing import Any

from coreclue import odds
from coreclue.model import attempt as rolls
from coreclue.model.attempt import GM, Attempt, FightRoll
from coreclue.model.commands import cards
from coreclue.model.effect import Card
from coreclue.model.state import QuickFight, State
from coreclue.rules.effects import active_rules
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.one2one import challenges
from coreclue.rules.play import Play
from coreclue.rules.quickshock import fights, opposition
from coreclue.views.base import View

SPENDS = range(4)


class ChanceRow(View):
    label: str
    chances: list[float]


class Chances(View):
    caption: str
    heads: list[str]
    rows: list[ChanceRow]
    left_out: str


def _no_dice() -> int:
    raise AssertionError("Setting up a roll rolls nothing.")


def chances(state: State, command: cards.QuickFight | cards.Challenge) -> Chances:
    play = Play(state, GM, _no_dice)
    if isinstance(command, cards.Challenge):
        return _challenge(state, challenges.set_up(play, command))
    return _fight(state, opposition.set_up(play, command))


def _challenge(state: State, attempt: Attempt) -> Chances:
    assert isinstance(attempt.purpose, rolls.Challenge) and attempt.difficulty is not None
    modifier = sum(each.amount for each in (*attempt.bonuses, *active_rules.modifiers(state, attempt)))
    hold = attempt.purpose.hold if attempt.purpose.hold < attempt.difficulty else None
    found = odds.challenge(
        dice=attempt.purpose.dice, advance=attempt.difficulty, hold=hold, modifier=modifier
    )
    ways = {"As it stands": found.plain, "With an Edge die": found.with_edge}
    ways |= (
        {"With the Extra Problem": found.with_extra_problem, "With both": found.with_both}
        if attempt.purpose.extra_problem
        else {}
    )
    rows = [ChanceRow(label, [each.advance, each.hold, each.setback]) for label, each in ways.items()]
    return Chances(
        f"Advance on {attempt.difficulty}",
        ["Advance", "Hold", "Setback"],
        rows,
        "cards that change a die or force an outcome",
    )


def _weight(card: Card) -> dict[str, Any]:
    always = [rule for rule in card.rules if not (rule.on or rule.when or rule.after)]
    weights = [rule.counts_as.get(card.deck, 0) for rule in always if rule.counts_as is not None]
    return {"weight": weights[-1] if weights else 1, "nonlethal": any(rule.nonlethal for rule in always)}


def _fight(state: State, fight: QuickFight) -> Chances:
    assert fight.minor and fight.major
    absent, rows = fights.absentees(state, fight), []
    hardest = max(turn.difficulty for turn in fight.turns.values())
    for spend in SPENDS:
        party = [_fighter(state, fight, who, spend, hardest) for who in fight.turns]
        found = odds.quick_fight(
            difficulty=hardest,
            toll=fight.toll,
            opted_out=absent,
            minor=_weight(fight.minor),
            major=_weight(fight.major),
            party=party,
        )
        each = [[one.minor, one.major, one.end] for one in found.party]
        rows.append(ChanceRow(f"Spending {spend} each", [found.victory, *map(max, zip(*each, strict=True))]))
    caption = (
        f"Difficulty {hardest}, Toll {fight.toll + absent}{f', with {absent} sitting out' if absent else ''}"
    )
    return Chances(
        caption,
        ["Victory", "Minor card", "Major card", "The end"],
        rows,
        "support actions and cards that roll dice. Risks are for whoever is most exposed",
    )


def _fighter(state: State, fight: QuickFight, who: str, spend: int, difficulty: int) -> dict[str, Any]:
    assert fight.minor and fight.major
    fighter, turn = state.characters[who], fight.turns[who]
    spend = min(spend, max(fighter.pool(state.ruleset, turn.ability), 0))
    modifiers = (
        *turn.bonuses,
        *active_rules.modifiers(state, Attempt(who, turn.ability, FightRoll(), spend=spend)),
    )
    facts = Evaluator(state, fighter, None)
    minor_room, major_room = (
        max(active_rules.final_at(state) - 1 - active_rules.burden(state, fighter, card.deck), 0)
        for card in (fight.minor, fight.major)
    )
    return {
        "name": fighter.name,
        "spend": spend,
        "modifier": sum(each.amount for each in modifiers) + difficulty - turn.difficulty,
        "toll_modifier": active_rules.toll(state, fighter),
        "points": max(facts.points(*facts.pools(state.ruleset.quickshock.toll_pools)) - spend, 0),
        "minor_room": minor_room,
        "major_room": major_room,
    }
