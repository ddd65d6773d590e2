"""What a setting adds to a ruleset: counters, calls on a Drive, named lists and other kinds of attack."""

from typing import Literal

from coreclue.model.value import Value

Owner = Literal["party", "case", "character"]
Reset = Literal["never", "scene", "session", "case"]
# In a `Change`, whichever everyday pool has most to lose, or most to regain.
ANY_POOL = "General"


class Change(Value):
    """What something does to the investigator concerned. A negative number is a loss."""

    pools: dict[str, int] = {}
    ratings: dict[str, int] = {}
    counters: dict[str, int] = {}
    pushes: int = 0
    stitches: int = 0
    card: str = ""
    condition: str = ""
    say: str = ""


class CounterTest(Value):
    """A test whose Difficulty is `difficulty`, plus `each_point` for each point of the counter."""

    # Left out, it is named after the counter.
    name: str = ""
    # The usual abilities. The GM may call for any other.
    abilities: tuple[str, ...] = ()
    difficulty: int = 0
    each_point: int = 1
    # The GM is reminded of it once in each session, or as each case ends.
    each: Literal["session", "case"] | None = None
    success: Change = Change()
    failure: Change = Change()


class Counter(Value):
    # Whose it is. One of the case's is forgotten with the case.
    of: Owner = "party"
    start: int = 0
    least: int = 0
    most: int | None = None
    secret: bool = False
    resets: Reset = "never"
    # It moves a point back toward `start` for each so many days in which it does not change.
    cools_days: int = 0
    # Players can spend it; and on tests of these abilities each point adds 1.
    pool: bool = False
    spent_on: tuple[str, ...] = ()
    test: CounterTest | None = None
    # Counters of one group are shown together, as a ship's sheet is.
    group: str = ""
    description: str = ""
    # For the GM alone: what usually moves it and how far, and what happens at each bound.
    steps: dict[str, int] = {}
    when_empty: str = ""
    when_full: str = ""


class Tally(Value):
    """A counter in play. An investigator's own level is on their sheet."""

    # None while it is at its start.
    level: int | None = None
    # Its rules, if the GM made it up or changed them.
    own: Counter | None = None
    # The minute of world time from which it cools.
    since: int = 0
    tested: bool = False


class DriveCall(Value):
    """One strength of call on a Drive."""

    follow: Change = Change()
    resist: Change = Change()


class NamedList(Value):
    """People, beliefs or the like that an investigator writes on their sheet, and can lose."""

    description: str = ""
    # It holds `most` entries, or one for each `points_each` of an `ability`'s rating.
    most: int = 0
    ability: str = ""
    points_each: int = 1
    # Drawing on an entry, which they may do once a session.
    use: Change | None = None
    lose: Change = Change()
    # Losing the last does this as well, and stops this pool being refilled between cases.
    lose_all: Change = Change()
    refills: str = ""
    # Which of a Foundry actor's long notes holds it, from 0, when the world's settings are not there to say.
    foundry_note: int | None = None


class Defense(Value):
    """A track that some abilities attack in place of Health, with a threshold and armor of its own."""

    abilities: tuple[str, ...]
    # What a sheet calls those two figures.
    threshold_name: str
    armor_name: str
    # The threshold, which is 1 higher with a rating of 8 in `dodge`.
    threshold: int = 3
    dodge: str = ""
    # The condition of a minor foe at 0.
    defeat: str = "unconscious"
