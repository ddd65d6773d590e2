"""A game as a value. Rules ask it for a role, a switch or a value of its `system`, never for its name."""

from functools import cached_property
from typing import Literal

import msgspec

from coreclue.model.character import Harm as Harm
from coreclue.model.character import Sheet
from coreclue.model.chase import ChaseRules
from coreclue.model.deck import Deck, KeptChallenge
from coreclue.model.names import find, fold
from coreclue.model.setting import Counter, Defense, DriveCall, NamedList
from coreclue.model.switches import Switches
from coreclue.model.system import SYSTEMS, Game, System
from coreclue.model.value import Value

Act = Literal["act", "fight", "investigative_spend"]


class Ability(Value):
    name: str
    kind: Literal["investigative", "general"] = "general"
    category: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""
    # Its first point costs 5; or it is bought from the `special` budget.
    exotic: bool = False
    special: bool = False
    # The builder never suggests it, and a group that lacks it has no gap.
    rare: bool = False
    # It cannot be tested at 0, whatever the game allows; it improves only as far as training has taken it.
    needs_rating: bool = False
    needs_training: bool = False
    # Its points can be put into named contacts or covers, and none of them ever comes back.
    never_refreshes: bool = False
    # How many languages, vehicles or the like each rating holds; past the end, the last two steps repeat.
    specialities: tuple[int, ...] = ()
    # A spend from it refreshes this other ability.
    forages: str = ""
    # Held by whoever has a rating in it.
    card: str = ""
    # Investigative abilities whose points the GM may allow on its tests.
    helped_by: tuple[str, ...] = ()
    # A sheet that lacks it answers with the first of these that it has, under that very name.
    falls_back_on: tuple[str, ...] = ()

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
    # Half price beyond twice `dodge`, and stands in for it when running away.
    fleeing: str = ""
    # Tests of these against a foe are harder by its Stealth; any other test, by its Alertness.
    spotting: tuple[str, ...] = ()
    # Pays the fee of a Paradox test.
    paradox_fee: str = ""
    # Used for a weapon in the hand by whoever has a rating under this very name, in place of `melee`.
    armed: str = "Weapons"
    # A foe's pool for everything, if it has a rating under this very name. It sets the Hit Threshold, pays for
    # self-healing and for tests of `catchall_covers`, and comes back with rest.
    catchall: str = ""
    catchall_covers: tuple[str, ...] = ()


class Incident(Value):
    """A row of a track's table of losses."""

    loss: int
    difficulty: int = 4
    fee: int = 0
    mundane: bool = False
    travel: bool = False


class Track(Value):
    """A pool that can go below 0, and the conditions held at or below each number."""

    ability: str
    healer: str = ""
    heals: int = 2
    heals_self: int = 0
    # A card that a healer needs; without it they heal half as much.
    kit: str = ""
    bands: dict[str, int] = {}
    # Below 0, an investigative spend needs a roll: for colour only, or to happen at all.
    spend_roll: Literal["none", "cosmetic", "gated"] = "none"
    # Tests of it may spend it below 0.
    strains: bool = False
    incidents: dict[str, Incident] = {}
    # Whether it goes back to its rating when a case ends.
    refills: bool = True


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
    # It lasts until the pool is above this, and then costs this much rating.
    ends_above: int | None = None
    rating_loss_after: int = 0
    # Added to the holder's Hit Threshold.
    threshold: int = 0
    # It ends by itself: with the scene, the fight's round, the holder's next turn or test, or the interval.
    until: Literal["scene", "round", "turn", "test", "interval"] | None = None
    # Milder conditions that the screens leave out while this one is held.
    hides: tuple[str, ...] = ()
    # The holder is somewhere else, and takes no part in scenes.
    absent: bool = False
    # The holder's gear is gone while it lasts. When it costs them rating, they may move this many investigative points.
    takes_gear: bool = False
    moves_points: int = 0


class Weapon(Value):
    damage: int
    harm: Harm = "blunt"
    # In place of damage: a Stun test at this Difficulty, or disruption fire. Either drops the frail at once.
    stun: int = 0
    disrupts: bool = False
    drops_frail: bool = False
    # It is a power, which only those rated in this ability have.
    ability: str = ""
    # In place of damage: the card for a target who loses their footing, and the card for all who see it used.
    fells: str = ""
    revolts: str = ""


class CalledShot(Value):
    harder: int
    damage: int = 0
    unarmed: int = 0


class Template(Value):
    """An occupation, package, species, stereotype, drive or investigative kit."""

    kind: Literal["occupation", "package", "species", "stereotype", "drive", "kit"]
    description: str = ""
    half_price: tuple[str, ...] = ()
    minimums: dict[str, int] = {}
    cards: tuple[str, ...] = ()


class Cherry(Value):
    """What a general rating of 8 or more brings."""

    ability: str
    description: str
    free: dict[str, int] = {}
    card: str = ""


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
    # Tested to plan an attack or a defence, and Pushed to help with a defence.
    planner: str = ""
    planner_push: str = ""


class Trauma(Value):
    """A row of One-2-One's Stability table: how it marks the Problems that follow."""

    tags: tuple[str, ...] = ()
    continuity: bool = False


class OneTwoOne(Value):
    # What is at stake, to the lowest Advance and Hold with one die, then with two.
    difficulties: dict[str, tuple[int, int, int, int]] = {}
    # The abilities whose dice are capped together.
    nerve: tuple[str, ...] = ()
    stand_ins: dict[str, str] = {}
    incidents: dict[str, Trauma] = {}
    # Rolled to resist a spell, if it has more dice than the ability called for.
    resists_spells: str = ""
    # Once a case, each of these abilities can reveal training with one more of this kind of thing.
    training: dict[str, str] = {}


class Budgets(Value):
    general: int = 60
    special: int = 0
    # Points that everyone has for nothing, besides the first of each harm track.
    free: dict[str, int] = {}
    # Percent of the investigative abilities, for one player, two players, and so on.
    investigative_share: tuple[int, ...] = (100, 80, 60, 55, 50)


class Ruleset(Value, dict=True, gc=True):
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
    chase: ChaseRules = ChaseRules()
    stat_blocks: dict[str, Sheet] = {}
    called_shots: dict[str, CalledShot] = {}
    templates: dict[str, Template] = {}
    cherries: dict[str, Cherry] = {}
    # Cards that every investigator starts with.
    issued: tuple[str, ...] = ()
    # Rolled for a supernatural cause; a mundane one deals the card.
    illnesses: tuple[str, ...] = ()
    mundane_illness: str = ""
    # The name of its `system`.
    game: Game = "standard"
    quickshock: QuickShock = msgspec.field(default_factory=QuickShock)
    one_two_one: OneTwoOne = msgspec.field(default_factory=OneTwoOne)
    deck: Deck = msgspec.field(default_factory=Deck)
    # Words for a weapon that is part of the body, and so never uses the `armed` role.
    unarmed_words: tuple[str, ...] = ("fist", "kick", "punch")
    # By a word in a gun's name, its range in metres. Any other gun has the longest range here.
    ranges: dict[str, int] = {}
    # Things that are suggested as possessions, and the titles of inherited cards and hazards that no list offers.
    equipment: tuple[str, ...] = ()
    not_offered: tuple[str, ...] = ()
    challenges: dict[str, KeptChallenge] = {}
    # The published games that it can be used for.
    suits: tuple[str, ...] = ()
    counters: dict[str, Counter] = {}
    drives: dict[str, DriveCall] = {}
    lists: dict[str, NamedList] = {}
    # By the key of the track that is attacked.
    defenses: dict[str, Defense] = {}

    @property
    def system(self) -> System:
        return SYSTEMS[self.game]

    @cached_property
    def _by_name(self) -> dict[str, Ability]:
        aliases = {fold(alias): ability for ability in self.catalogue for alias in ability.aliases}
        return aliases | {fold(ability.name): ability for ability in self.catalogue}

    def known(self, name: str) -> Ability | None:
        """The ability with this name or alias."""
        return self._by_name.get(fold(name))

    def ability(self, name: str) -> Ability:
        """As `known`, but an ability that nobody has heard of is a general one."""
        if known := self._by_name.get(fold(name)):
            return known
        # "Network: Yuri" is a store of Network points.
        store = self.known(name.partition(": ")[0]) if ": " in name else None
        return Ability(name, never_refreshes=bool(store and store.never_refreshes))

    def answering(self, sheet: Sheet, name: str) -> str | None:
        """The sheet's name for an ability or, if it lacks that, for the one that it falls back on."""
        older = (find(each, sheet.ratings) for each in self.ability(name).falls_back_on)
        return sheet.own(self, name) or next(filter(None, older), None)

    def is_store(self, name: str) -> bool:
        """Whether it is one contact or cover, filled from an ability's pool."""
        return not self.known(name) and self.ability(name).never_refreshes

    def is_everyday(self, name: str) -> bool:
        """Whether it is a general pool that can refresh and is no harm track. Lucky shots and time-outs use only these."""
        ability = self.ability(name)
        return not (ability.investigative or ability.never_refreshes or self.track_of(name))

    @cached_property
    def _identities(self) -> dict[str, str]:
        return {spelling: fold(ability.name) for spelling, ability in self._by_name.items()}

    def identity(self, name: str) -> str:
        """A key that is the same for every spelling and alias of one ability."""
        folded = fold(name)
        return self._identities.get(folded, folded)

    @cached_property
    def _spellings(self) -> dict[str, frozenset[str]]:
        grouped: dict[str, set[str]] = {}
        for spelling, identity in self._identities.items():
            grouped.setdefault(identity, set()).add(spelling)
        return {spelling: frozenset(grouped[identity]) for spelling, identity in self._identities.items()}

    def folded_spellings(self, name: str) -> frozenset[str]:
        """Every folded spelling and alias of this ability."""
        folded = fold(name)
        return self._spellings.get(folded) or frozenset((folded,))

    @cached_property
    def weapon_spellings(self) -> dict[str, list[str]]:
        """The keys of `weapons`, by their folded name."""
        grouped: dict[str, list[str]] = {}
        for name in self.weapons:
            grouped.setdefault(fold(name), []).append(name)
        return grouped

    def same(self, one: str, other: str) -> bool:
        return self.identity(one) == self.identity(other)

    def spellings(self) -> list[str]:
        return [name for ability in self.catalogue for name in (ability.name, *ability.aliases)]

    def among(self, ability: str, filters: tuple[str, ...]) -> bool:
        """Whether the filters admit an ability. They name abilities, categories or kinds; "not …" leaves one out; none admits all."""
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

    @cached_property
    def _track_roles(self) -> dict[str, str]:
        # Reversed, so that the first track wins if two name one ability.
        return {self.identity(track.ability): role for role, track in reversed(self.tracks.items())}

    def track_of(self, ability: str) -> str | None:
        return self._track_roles.get(self.identity(ability))
