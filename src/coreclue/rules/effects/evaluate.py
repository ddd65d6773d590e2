"""Working out a card's sums and conditions, and whether each of its rules is open."""

from dataclasses import dataclass

from coreclue.model import amounts
from coreclue.model.character import Character, Effect
from coreclue.model.effect import Amount, Condition, DeckName, Names, Rule
from coreclue.model.names import fold
from coreclue.model.state import State
from coreclue.rules import attendance

PUSHES = "Pushes"


def is_open(effect: Effect, place: int, rule: Rule) -> bool:
    return not effect.progress.get(f"{place}.closed") and effect.progress.get(f"{place}.step", 0) >= len(
        rule.after
    )


def count(character: Character, *decks: DeckName) -> int:
    return sum(
        card.deck in decks or (card.combo and bool({"injury", "shock"} & set(decks)))
        for _, card in character.hand
    )


def points_in(state: State, character: Character, pool: str) -> int:
    return character.pushes if pool == PUSHES else max(character.pool(state.ruleset, pool), 0)


@dataclass(frozen=True)
class Evaluator:
    """Works out sums and conditions for one character and one of their cards."""

    state: State
    you: Character
    effect: Effect | None
    die: int = 0
    margin: int = 0
    spent: bool = False
    tested: str = ""
    lost: int = 0

    def amount(self, amount: Amount) -> int:
        return sum(
            sign * (term if isinstance(term, int) else self._word(term))
            for sign, term in amounts.terms(amount)
        )

    def _others(self) -> list[Character]:
        return [other for other in attendance.present(self.state) if other.id != self.you.id]

    def _word(self, word: str) -> int:
        effect = self.effect or Effect("")
        if word == "most shocks":
            return max((count(other, "shock") for other in self._others()), default=0)
        if word in ("shocks", "injuries"):
            return count(self.you, "shock" if word == "shocks" else "injury")
        return {
            "die": self.die,
            "lost": self.lost,
            "margin": abs(self.margin),
            "X": effect.noted,
            "miss": effect.miss,
            "cards": len(self.you.hand),
        }[word]

    def pools(self, filters: Names) -> list[str]:
        """Their pools that match. With "highest" or "lowest", only those that tie for it."""
        ruleset = self.state.ruleset
        named = tuple(
            self.tested if name == "tested" else name
            for name in filters
            if name not in ("highest", "lowest", PUSHES)
        )
        found = [PUSHES] if PUSHES in filters else []
        if named or not found:
            pooled = (
                a
                for a in self.you.ratings
                if not (ruleset.switches.pushes and ruleset.ability(a).investigative)
            )
            found += [a for a in pooled if ruleset.among(a, named) and not ruleset.system.dice_ratings]
        for word, pick in (("highest", max), ("lowest", min)):
            if word in filters and (sizes := [size for pool in found if (size := self.points(pool))]):
                found = [pool for pool in found if self.points(pool) == pick(sizes)]
        return found

    def points(self, *pools: str) -> int:
        return sum(points_in(self.state, self.you, pool) for pool in pools)

    def allows(self, rule: Rule, given_fact: bool = False) -> bool:
        wanted = rule.when.but(fact="") if rule.when and given_fact else rule.when
        return (wanted is None or self.holds(wanted)) and not (rule.unless and self.holds(rule.unless))

    def holds(self, wanted: Condition) -> bool:
        ruleset, fight, card = self.state.ruleset, self.state.quick, self.effect and self.effect.card
        return all(
            (
                not wanted.fact or bool(self.effect and wanted.fact in self.effect.facts),
                self._in_range(wanted),
                not wanted.only_card or self._alone(wanted),
                not wanted.continuity or bool(wanted.only_card) or bool(card and card.continuity),
                not wanted.has or self.you.rating(ruleset, wanted.has) >= wanted.rated,
                not wanted.spent or self.spent,
                not wanted.objective or bool(fight and fold(fight.objective) == fold(wanted.objective)),
                wanted.mode in (None, "forgiving" if ruleset.switches.forgiving else "tough"),
            )
        )

    def _in_range(self, wanted: Condition) -> bool:
        if not (wanted.pool or wanted.number):
            return True
        value = self.points(*self.pools(wanted.pool)) if wanted.pool else self.amount(wanted.number)
        if wanted.most_in_party:
            others = (Evaluator(self.state, other, None) for other in self._others())
            return all(value > other.points(*other.pools(wanted.pool)) for other in others)
        return (wanted.at_least is None or value >= wanted.at_least) and (
            wanted.at_most is None or value <= wanted.at_most
        )

    def _alone(self, wanted: Condition) -> bool:
        mine = self.effect.id if self.effect else ""
        others = tuple(
            e for e, card in self.you.hand if e.id != mine and not (wanted.continuity and card.continuity)
        )
        return not count(self.you.but(effects=others), *wanted.only_card)
