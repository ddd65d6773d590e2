"""Investigators and foes."""

from typing import Literal

from coreclue.model.names import find
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value


class Sheet(Value):
    """A character as written down: in a mystery, a roster or a command."""

    name: str
    ratings: dict[str, int] = {}
    # Only the pools that are not at their rating.
    pools: dict[str, int] = {}
    hit_threshold: int | None = None
    armor: int | str = 0
    weapons: dict[str, int] = {}
    minor: bool = False
    # Players may read `description`; `notes` are the GM's.
    description: str = ""
    notes: str = ""

    def own(self, ruleset: Ruleset, ability: str) -> str | None:
        """This sheet's name for an ability: "Firearms", when asked for Shooting."""
        if ability in self.ratings:
            return ability
        return find(ability, self.ratings) or next(
            (a for a in self.ratings if ruleset.same(a, ability)), None
        )

    def rating(self, ruleset: Ruleset, ability: str) -> int:
        return self.ratings.get(self.own(ruleset, ability) or "", 0)

    def pool(self, ruleset: Ruleset, ability: str) -> int:
        own = self.own(ruleset, ability) or ""
        return self.pools.get(own, self.ratings.get(own, 0))


class Effect(Value):
    """Something held that changes the rules for its holder; `key` names it in the ruleset."""

    key: str


# incident: 1 while blows count as one fight or hazard; health_before: Health when it began.
Mark = Literal["incident", "health_before", "scene_loss"]


class Character(Sheet, kw_only=True):
    id: str
    foe: bool = False
    # Players know nothing of a hidden foe, not even its name.
    hidden: bool = False
    effects: tuple[Effect, ...] = ()
    marks: dict[Mark, int] = {}
    # Real time, in seconds, of their last moment in the spotlight.
    spotlight: int = 0

    def has(self, key: str) -> bool:
        return any(effect.key == key for effect in self.effects)
