"""Fights played turn by turn through the rules themselves: in a rehearsal, and where no solver can follow them."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from coreclue.model.character import Character
from coreclue.model.commands.fights import Attack, NextTurn
from coreclue.model.commands.standard import Reload
from coreclue.model.events import Rolled
from coreclue.model.state import State
from coreclue.odds.fights.tactics import Tactic
from coreclue.odds.fights.values import Bands, FighterOdds, Tally, TooLong
from coreclue.odds.scratch import Scratch, seeded_die
from coreclue.odds.stand_ins import LAVISH, Style, affordable, answer_all
from coreclue.rules.fights import ammunition, turns

# A fight that lasts longer is a stalemate.
MOST_ROUNDS = 50
FEWEST_TRIALS = 50

# Whom an attacker goes for, among the enemies who are standing.
Aim = Callable[[Character, list[Character]], Character]


def first_standing(_: Character, enemies: list[Character]) -> Character:
    return enemies[0]


def standing(state: State, ids: Sequence[str], foe: bool) -> list[Character]:
    fighters = (state.characters[id] for id in ids)
    return [each for each in fighters if each.foe == foe and turns.standing(state, each)]


def fight_out(game: Scratch, tactics: Mapping[str, Tactic | None], style: Style, aim: Aim) -> int:
    """Plays the fight under way until a side is down, and returns its rounds. `style` answers the prompts."""
    assert game.state.fight
    order, rounds = game.state.fight.order, 1
    while (
        (fight := game.state.fight) and fight.round <= MOST_ROUNDS and (who := turns.whose_turn(game.state))
    ):
        attacker = game[who]
        if not (enemies := standing(game.state, order, not attacker.foe)):
            break
        rounds = fight.round
        if tactic := tactics.get(who):
            _attack(game, attacker, aim(attacker, enemies), tactic, style)
        moved_on = game.state.fight != fight or game[who].marks.get("attacked") != attacker.marks.get(
            "attacked"
        )
        if not moved_on and turns.whose_turn(game.state) == who:
            game.do(NextTurn())
            answer_all(game, style)
    return rounds


def _attack(game: Scratch, attacker: Character, target: Character, tactic: Tactic, style: Style) -> None:
    swing = tactic.swing
    if swing.ranged and attacker.has(ammunition.UNLOADED):
        game.tries(Reload(attacker.name, spend=0))
        answer_all(game, style)
    spend = tactic.spend and affordable(game.state, game[attacker.id], swing.ability, tactic.spend)
    game.tries(Attack(attacker.name, target.name, weapon=swing.weapon, spend=spend))
    answer_all(game, style)


def sample(
    before: State,
    begin: Callable[[Scratch], None],
    sides: Sequence[Mapping[str, str]],
    tactics: Mapping[str, Tactic | None],
    bands: Bands,
    trials: int,
    commands: int,
) -> Tally:
    """Plays it until the trials or the commands run out. `sides` has the party's names by id, then the foes'."""
    d6, health = seeded_die(random.Random(0)), before.ruleset.tracks["health"].ability
    counts: Counter[tuple[str | int, str]] = Counter()
    played = used = rounds = 0
    while played < trials and used < commands:
        game = Scratch(before, d6)
        begin(game)
        answer_all(game, LAVISH)
        rounds += fight_out(game, tactics, LAVISH, first_standing)
        played, used = played + 1, used + game.commands
        if used * FEWEST_TRIALS > commands * (played + 2):
            raise TooLong
        left = [
            {each.id for each in standing(game.state, list(side), bool(n))} for n, side in enumerate(sides)
        ]
        # If the last blow fells both sides, the party has not won.
        winner = 1 if not left[0] else 0 if not left[1] else -1
        counts[winner, "wins"] += 1
        counts[winner, "clean"] += len(left[winner]) == len(sides[winner])
        for who in (*sides[0], *sides[1]):
            counts[who, "down"] += who not in left[0] | left[1]
            counts[who, "" if game[who].minor else _band(game[who].pool(before.ruleset, health), bands)] += 1
        for attempt in (event.attempt for event in game.events if isinstance(event, Rolled)):
            counts[attempt.who, "spent"] += attempt.spend or 0

    def share(key: str | int, what: str) -> float:
        return counts[key, what] / played

    def fate(who: str, name: str) -> FighterOdds:
        hurt, wounded, dead = share(who, "hurt"), share(who, "seriously_wounded"), share(who, "dead")
        return FighterOdds(name, hurt, wounded, dead, share(who, "down"), share(who, "spent"), None)

    fighters = tuple(tuple(fate(*each) for each in side.items()) for side in sides)
    wins, clean = ((share(0, what), share(1, what)) for what in ("wins", "clean"))
    return Tally(wins, clean, share(-1, "wins"), rounds / played, fighters, played)


def _band(health: int, bands: Bands) -> str:
    lines = {"dead": bands.dead, "seriously_wounded": bands.seriously_wounded, "hurt": bands.hurt}
    return next((name for name, line in lines.items() if health <= line), "")
