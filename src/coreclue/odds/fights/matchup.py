"""A fight between characters, set up on a copy of the game by the commands that the GM would use."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from coreclue.model.character import Character, Sheet
from coreclue.model.commands.fights import JoinFight, StartFight
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.ruleset import Harm, Ruleset
from coreclue.model.state import Fight, State
from coreclue.odds.fights import budget, limits, played, solve, tactics
from coreclue.odds.fights.values import MOST_A_SIDE, Bands, Fighter, FightOdds, Lineup, Question, TooLong
from coreclue.odds.scratch import Scratch
from coreclue.rules import conditions
from coreclue.rules.fights import arms

# Estimates, as in `budget`: one command through the rules.
COMMAND_SECONDS = 2e-4
# Playing a fight through the rules may take this many times what a solver is allowed.
_PLAYING_ALLOWANCE = 5
_MOST_PLAYED = 400


def bands_of(ruleset: Ruleset) -> Bands:
    lines = ruleset.tracks["health"].bands
    stopping = [
        line for key, line in lines.items() if {"act", "fight"} & set(ruleset.conditions[key].forbids)
    ]
    out = max(stopping, default=Bands().dead)
    dead = lines.get("dead", -10_000)
    wounded = max(lines.get("seriously_wounded", dead), dead)
    penalty = ruleset.conditions["hurt"].difficulty if "hurt" in lines else 0
    hurt = max(lines.get("hurt", wounded), wounded)
    return Bands(hurt, wounded, dead, out, penalty, ruleset.switches.consciousness_every_wound)


def has_health(ruleset: Ruleset, sheet: Sheet) -> bool:
    return sheet.own(ruleset, ruleset.tracks["health"].ability) is not None


def can_fight(ruleset: Ruleset, sheet: Sheet) -> bool:
    if isinstance(sheet, Character) and conditions.cannot(ruleset, sheet, "fight"):
        return False
    health = sheet.pool(ruleset, ruleset.tracks["health"].ability)
    return health > bands_of(ruleset).floor(Fighter(health, minor=sheet.minor))


class Matchup:
    """A sheet that is not a character of `state` is added to the copy, and one that is listed twice is there twice.

    `opening` says who is surprised, who acts first and with what. Raises `BadInput` if the rules would refuse.
    """

    def __init__(
        self, state: State, party: Sequence[Sheet], foes: Sequence[Sheet], opening: StartFight | None = None
    ) -> None:
        if len(foes) > MOST_A_SIDE:
            raise BadInput(f"A side can have {MOST_A_SIDE} fighters at most, not {len(foes)}.")
        self.bands, self._opening = bands_of(state.ruleset), opening or StartFight()
        # By id: the name to show, and the fighter who stands for all who are just like them.
        self.names: dict[str, str] = {}
        self._model: dict[str, str] = {}
        game = self._seat(state, party, foes)
        self._before = game.state
        try:
            self._begin(game)
        except Refusal as refusal:
            raise BadInput(refusal.message) from None
        self.state = game.state
        assert self.state.fight
        self.order = [game[id] for id in self.state.fight.order]
        self.sides = [[each for each in self.order if each.foe == foe] for foe in (False, True)]
        models = [game[id] for id in dict.fromkeys(self._model.values())]
        chosen = {each.id: tactics.choose(self.state, each, self.sides[not each.foe][0]) for each in models}
        self.tactics = {id: chosen[model] for id, model in self._model.items()}
        armed = [(self.names[each.id], each, chosen[each.id]) for each in models]
        self._left_out = limits.left_out(self.state, armed)
        # What no solver can follow.
        self.unsolvable = list(
            dict.fromkeys(why for each in armed for why in limits.unsolvable(self.state, *each))
        )
        fighters = {each.id: self._fighter(each, models) for each in models}
        self.fighters = {id: fighters[model].but(name=self.names[id]) for id, model in self._model.items()}
        # An estimate of the work so far.
        self.seconds = COMMAND_SECONDS * (4 * len(models) ** 2 + len(self.order) ** 2 / 200)

    def _seat(self, state: State, party: Sequence[Sheet], foes: Sequence[Sheet]) -> Scratch:
        in_play = {sheet.id for sheet in foes if isinstance(sheet, Character)}
        kept = {id: each for id, each in state.characters.items() if not each.foe or id in in_play}
        under_way = state.fight if state.fight and in_play.intersection(state.fight.order) else None
        game = Scratch(state.but(characters=kept, prompts={}, fight=None), lambda: 3)
        seated: dict[int, Character] = {}
        alike: dict[bytes, str] = {}
        for foe, sheet in (*((False, each) for each in party), *((True, each) for each in foes)):
            if first := seated.get(id(sheet)):
                fighter = game.copy(first)
                self._model[fighter.id] = self._model[first.id]
            else:
                fighter = seated[id(sheet)] = sheet if isinstance(sheet, Character) else game.add(sheet, foe)
                self._model[fighter.id] = alike.setdefault(self._likeness(fighter), fighter.id)
            self.names[fighter.id] = sheet.name
        if under_way:
            game.state = game.state.but(fight=Fight(tuple(id for id in under_way.order if id in self.names)))
        return game

    def _likeness(self, fighter: Character) -> bytes:
        """The same for foes who differ only in name."""
        unnamed = fighter.foe and fighter.name not in self._opening.surprised
        return msgspec.json.encode(fighter.but(id="", name="") if unnamed else fighter)

    def _begin(self, game: Scratch) -> None:
        fight, opening = game.state.fight, self._opening
        names = tuple(game[id].name for id in self.names if not (fight and id in fight.order))
        if not fight:
            surprised = tuple(name for name in opening.surprised if name in names)
            first = opening.first if opening.first in names else None
            game.do(StartFight(names, surprised, first, opening.ability))
        elif names:
            game.do(JoinFight(names))

    def _fighter(self, fighter: Character, models: list[Character]) -> Fighter:
        state, ruleset, tactic = self.state, self.state.ruleset, self.tactics[fighter.id]
        armor: dict[Harm, int] = {}
        for enemy in (each for each in models if each.foe != fighter.foe):
            theirs = self.tactics[enemy.id]
            blow = theirs and tactics.try_attack(state, enemy, fighter, theirs.swing.weapon)
            wounds = blow and blow.damage is not None and not blow.track
            if blow and wounds and armor.setdefault(blow.harm, blow.armor) != blow.armor:
                self.unsolvable.append(f"{self.names[fighter.id]}’s armor")
        body = Fighter(
            fighter.pool(ruleset, ruleset.tracks["health"].ability),
            hit_threshold=arms.threshold_now(state, fighter),
            armor=armor,
            minor=fighter.minor,
        )
        if tactic is None:
            return body.but(damage=-1000)
        swing, begun = tactic.swing, min(fighter.marks.get("blows", 0), len(fighter.pattern) - 1)
        return body.but(
            pool=max(fighter.pool(ruleset, swing.ability), 0),
            spend=tactic.spend or 0,
            pattern=fighter.pattern[max(begun, 0) :],
            attacks=fighter.attacks,
            damage=-1000 if swing.damage is None else swing.damage,
            harm=swing.harm,
            # The solvers charge for being Hurt by Health alone.
            modifier=swing.modifier + self.bands.penalty(body),
            first_round=swing.first_round,
        )

    def odds(self, seconds: float, trials: int) -> FightOdds:
        """Exact if it can be. `seconds` is an estimate that bounds the work, and `trials` the most to simulate."""
        left_out = (*self._left_out, *solve.LEFT_OUT, "changing weapon when a pool runs out")
        if self._opening.surprised:
            left_out = tuple(each for each in left_out if "surprise" not in each)
        if self.unsolvable:
            self.seconds += seconds * _PLAYING_ALLOWANCE
            with suppress(TooLong):
                return self._played(seconds * _PLAYING_ALLOWANCE, min(trials, _MOST_PLAYED), left_out)
        lineup = self._lineup()
        self.seconds += min(budget.steady_seconds(lineup), seconds)
        odds = solve.work_out_lineup(lineup, Question((), (), trials=trials), seconds)
        return odds.but(left_out=(*self.unsolvable, *left_out))

    def _played(self, seconds: float, trials: int, left_out: tuple[str, ...]) -> FightOdds:
        sides = [{each.id: self.names[each.id] for each in side} for side in self.sides]
        commands = int(seconds / COMMAND_SECONDS)
        tally = played.sample(self._before, self._begin, sides, self.tactics, self.bands, trials, commands)
        return solve.odds_from(tally, 0, left_out)

    def _lineup(self) -> Lineup:
        party = int(self.order[0].foe)
        first, second = (tuple(self.fighters[each.id] for each in self.sides[n]) for n in (party, 1 - party))
        turns = tuple(int(each.foe != self.order[0].foe) for each in self.order)
        return Lineup((first, second), party, self.bands, () if list(turns) == sorted(turns) else turns)
