"""A game is a ruleset value. Rules ask it for roles and switches, never for its name."""

from functools import cached_property
from typing import Literal

import msgspec

from coreclue.model.character import Sheet
from coreclue.model.deck import Deck
from coreclue.model.names import fold
from coreclue.model.value import Value

Harm = Literal["blunt", "blade", "bullet"]
Act = Literal["act", "fight", "investigative_spend"]


class Ability(Value):
    name: str
    kind: Literal["investigative", "general"] = "general"
    category: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def investigative(self) -> bool:
        return self.kind == "investigative"


class Roles(Value):
    dodge: str
    melee: str
    shooting: str
    # Finds an inconspicuous clue that names no ability.
    search: str
    daily_refresh: tuple[str, ...] = ()


class Track(Value):
    """A pool that can go below 0, and the conditions held at or below each number."""

    ability: str
    healer: str
    heals: int = 2
    heals_self: int = 0
    bands: dict[str, int] = {}


class Condition(Value):
    label: str
    # Added to the Difficulty of the holder's tests.
    difficulty: int = 0
    forbids: tuple[Act, ...] = ()
    # Out of the story: nothing refreshes or heals.
    final: bool = False
    # Stays when the pool climbs back out of its band.
    lasting: bool = False
    # Taken off the track's rating on entering the band.
    rating_loss: int = 0
    # Milder conditions that the screens leave out while this one is held.
    hides: tuple[str, ...] = ()


class Weapon(Value):
    damage: int
    harm: Harm = "blunt"


class Switches(Value):
    test_unrated: bool = False
    show_difficulty: bool = False
    stability_scene_cap: bool = True
    # Above 0, everyone has this many Pushes, and they replace investigative spends.
    pushes: int = 0
    pushes_each_session: bool = False
    # The Final card is the fourth, not the third.
    forgiving: bool = False
    lowest_spend_first: bool = False
    absentees_raise_difficulty: bool = False
    challenge_table: str = ""


class QuickShock(Value):
    # Each objective, to the figure of a foe's that it uses.
    objectives: dict[str, Literal["escape", "other", "kill"]] = {}
    # Table, to class of foe, to its Escape, Other and Kill Difficulties and its Toll.
    challenge_tables: dict[str, dict[str, tuple[int, int, int, int]]] = {}
    toll_pools: tuple[str, ...] = ()
    # Minor and Major cards: for a foe that names none, by weapon between characters, and for the guilt after.
    default_cards: tuple[str, ...] = ()
    weapon_cards: dict[str, tuple[str, str]] = {}
    guilt_cards: dict[Literal["aggressor", "defender"], tuple[str, str]] = {}
    shrapnel_cards: tuple[str, ...] = ()
    # Abilities with a support action of their own; any other gives a bonus.
    supports: dict[str, Literal["treat", "shield", "steady", "trap", "artillery"]] = {}
    scrounger: str = ""
    hunker_pools: tuple[str, ...] = ()


class OneTwoOne(Value):
    # What is at stake, to the lowest Advance and Hold with one die, then with two.
    difficulties: dict[str, tuple[int, int, int, int]] = {}
    # The abilities whose dice are capped together.
    nerve: tuple[str, ...] = ()
    stand_ins: dict[str, str] = {}


class Budgets(Value):
    general: int = 60
    # Percent of the investigative abilities, for one player, two players, and so on.
    investigative_share: tuple[int, ...] = (100, 80, 60, 55, 50)


class Ruleset(Value, dict=True):
    name: str
    # This game's abilities, by name; `catalogue` also knows those of other games.
    abilities: tuple[str, ...]
    catalogue: tuple[Ability, ...]
    roles: Roles
    tracks: dict[str, Track]
    conditions: dict[str, Condition]
    weapons: dict[str, Weapon] = {}
    # Words that say what sort of harm a character's own weapon does.
    weapon_words: dict[Harm, tuple[str, ...]] = {}
    armor: dict[str, dict[Harm, int]] = {}
    switches: Switches = Switches()
    budgets: Budgets = Budgets()
    stat_blocks: dict[str, Sheet] = {}
    # Which procedures settle fights and tests.
    game: Literal["standard", "quickshock", "one-2-one"] = "standard"
    quickshock: QuickShock = msgspec.field(default_factory=QuickShock)
    one_two_one: OneTwoOne = msgspec.field(default_factory=OneTwoOne)
    deck: Deck = msgspec.field(default_factory=Deck)

    @cached_property
    def _by_name(self) -> dict[str, Ability]:
        aliases = {fold(alias): ability for ability in self.catalogue for alias in ability.aliases}
        return aliases | {fold(ability.name): ability for ability in self.catalogue}

    def known(self, name: str) -> Ability | None:
        """The ability with this name or alias."""
        return self._by_name.get(fold(name))

    def ability(self, name: str) -> Ability:
        """As `known`, but an ability that nobody has heard of is a general one."""
        return self.known(name) or Ability(name)

    def same(self, one: str, other: str) -> bool:
        return fold(self.ability(one).name) == fold(self.ability(other).name)

    def spellings(self) -> list[str]:
        return [name for ability in self.catalogue for name in (ability.name, *ability.aliases)]

    def among(self, ability: str, filters: tuple[str, ...]) -> bool:
        """Filters name abilities, categories or kinds; "not …" leaves one out, and none at all lets everything in."""
        known = self.ability(ability)
        groups = ("any", known.category, known.kind.title())

        def names(filter: str) -> bool:
            return filter in groups or self.same(filter, ability)

        wanted = [filter for filter in filters if not filter.startswith("not ")]
        unwanted = (filter.removeprefix("not ") for filter in filters if filter.startswith("not "))
        return (not wanted or any(map(names, wanted))) and not any(map(names, unwanted))

    def goes_below_zero(self, ability: str) -> bool:
        role = self.track_of(ability)
        return bool(role and self.tracks[role].bands)

    def track_of(self, ability: str) -> str | None:
        return next((role for role, track in self.tracks.items() if self.same(track.ability, ability)), None)
