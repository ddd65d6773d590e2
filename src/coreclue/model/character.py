"""Investigators and foes."""

from typing import Literal, Protocol

from coreclue.model.effect import Card
from coreclue.model.item import Item
from coreclue.model.names import find, fold
from coreclue.model.value import Value

Harm = Literal["blunt", "blade", "bullet"]


class AbilityNames(Protocol):
    """The part of a ruleset that a sheet needs: which spellings mean the same ability."""

    def folded_spellings(self, name: str) -> frozenset[str]: ...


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
    # Titles of the cards that they start with.
    starting_cards: tuple[str, ...] = ()
    # By ability: languages, vehicles, crafts.
    specialities: dict[str, tuple[str, ...]] = {}
    drive: str = ""
    # The names of an occupation, package, species or the like in the ruleset.
    templates: tuple[str, ...] = ()
    # For foes: spends by round, the last repeating; or a fixed bonus in place of a pool.
    pattern: tuple[int, ...] = ()
    attack_bonus: int | None = None
    attacks: int = 1
    # Added to the Difficulty of sneaking up on it, and of spotting it.
    alertness: int = 0
    stealth: int = 0
    # By weapon, the ability that it is used with, where that was stated. `arms.ability_for` works out the rest.
    weapon_abilities: dict[str, str] = {}
    # What their armor stops of a sort of harm, in place of `armor`.
    armor_against: dict[Harm, int] = {}
    items: tuple[Item, ...] = ()
    # Their thresholds and armor against other kinds of attack, by the ruleset's name for each figure.
    defenses: dict[str, int] = {}
    # The levels of their own counters. Some may be secret.
    counters: dict[str, int] = {}
    # By the name of a list, such as their contacts: what is on it, and what has been lost from it.
    lists: dict[str, tuple[str, ...]] = {}
    lost: dict[str, tuple[str, ...]] = {}

    def own(self, ruleset: AbilityNames, ability: str) -> str | None:
        """This sheet's name for an ability: "Firearms", when asked for Shooting."""
        if ability in self.ratings:
            return ability
        spellings = ruleset.folded_spellings(ability)
        if spellings.isdisjoint(map(fold, self.ratings)):
            return None
        names = [name for name in self.ratings if fold(name) in spellings]
        return find(ability, names) or names[0]

    def rating(self, ruleset: AbilityNames, ability: str) -> int:
        ratings = self.ratings
        return ratings[ability] if ability in ratings else ratings.get(self.own(ruleset, ability) or "", 0)

    def pool(self, ruleset: AbilityNames, ability: str) -> int:
        own = ability if ability in self.ratings else self.own(ruleset, ability) or ""
        return self.pools[own] if own in self.pools else self.ratings.get(own, 0)


class Effect(Value):
    """Something held that bends the rules: a condition, by its `key` in the ruleset, or a copy of a card."""

    key: str
    id: str = ""
    card: Card | None = None
    # What a card left behind: it has rules, but is in nobody's hand.
    lingering: bool = False
    # How far each rule has got, keyed by its place and what is counted: "2.until".
    progress: dict[str, int] = {}
    facts: tuple[str, ...] = ()
    noted: int = 0
    # Where it came from: the miss that dealt it, as a Major card or not, in place of which card, in which case.
    miss: int = 0
    major: bool = False
    replaced: str = ""
    case: str = ""


# incident: 1 while blows count as one fight or hazard; health_before: Health when it began.
# improvement: points banked; improved: points spent; budget: general build points, where not the ruleset's.
# sessions: attended this case; cure: successes in a row; time_out: the interval of the last, plus 1.
# blows, misses: in this fight; attacked: this turn; unsteady: Stability has touched 0 this case.
# banking: they were built here, so build points left over can be spent later.
# rating_lost: to illness or paradox, and so not left over; group: the number of players that they were built for.
# admitted: they have gone to hospital for this wound; mundane: nothing unnatural caused their last Stability loss.
# late: their place among tonight's late arrivals; shots: fired since reloading.
# aims_at: the seat of a foe's last target, from 1; placed: the GM has set its place in the turn order.
# movable: investigative points that they may still move to other abilities.
Mark = Literal[
    "incident",
    "health_before",
    "scene_loss",
    "improvement",
    "improved",
    "budget",
    "sessions",
    "stitches",
    "cure",
    "time_out",
    "blows",
    "misses",
    "attacked",
    "allowed",
    "away",
    "rating_lost",
    "group",
    "unsteady",
    "banking",
    "admitted",
    "mundane",
    "late",
    "shots",
    "aims_at",
    "placed",
    "movable",
]


class Character(Sheet, kw_only=True):
    id: str
    foe: bool = False
    # Players know nothing of a hidden foe, not even its name.
    hidden: bool = False
    effects: tuple[Effect, ...] = ()
    marks: dict[Mark, int] = {}
    # Real time, in seconds, of their last moment in the spotlight.
    spotlight: int = 0
    pushes: int = 0
    # In One-2-One, three make a die.
    ticks: dict[str, int] = {}
    potential: dict[str, int] = {}
    # The spend of each ability's last test, if it failed.
    failed: dict[str, int] = {}
    # For the GM alone; `cured` are those that would come back for good.
    illnesses: tuple[str, ...] = ()
    cured: tuple[str, ...] = ()
    # For a foe: the id of the scene that it belongs to, and whether it was seen there and has been left behind.
    scene: str = ""
    left_behind: bool = False
    # Gear that has vanished, and will come back.
    vanished: tuple[Effect, ...] = ()

    @property
    def away(self) -> bool:
        """Whether their player is not here tonight."""
        return "away" in self.marks

    @property
    def cards(self) -> list[tuple[Effect, Card]]:
        """The cards that they hold and those that linger, oldest first."""
        return [(effect, effect.card) for effect in self.effects if effect.card] if self.effects else []

    @property
    def hand(self) -> list[tuple[Effect, Card]]:
        return [(e, e.card) for e in self.effects if e.card and not e.lingering] if self.effects else []

    def effect(self, id: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.card and effect.id == id), None)

    def has(self, key: str) -> bool:
        return bool(self.effects) and any(effect.key == key for effect in self.effects)
