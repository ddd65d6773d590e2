"""The vocabulary of cards: triggers, conditions, actions and rules. docs/cards.md explains it."""

import re
from collections.abc import Iterator
from typing import Literal

from coreclue.model.value import Value

DeckName = Literal["injury", "shock", "problem", "edge", "perk", "power", "gear", "affliction", "other"]
# A number, or a sum such as "die + 1" or "-shocks".
Amount = int | str
Names = tuple[str, ...]
Target = Literal["you", "others", "everyone", "left", "healer", "chosen"]
Outcome = Literal["advance", "hold", "setback"]
OUTCOMES: tuple[Outcome, ...] = ("advance", "hold", "setback")
# A place in a card's title or story that the GM fills in as she deals it.
BLANK = re.compile(r"\[\[+(.+?)\]\]+")


def show_blanks(text: str) -> str:
    """The text as people read it, with each [[blank]] as ‹blank›. A title names its card in either form."""
    return BLANK.sub(r"‹\1›", text)


Period = Literal["round", "scene", "interval", "session", "fight", "scenario"]

Moment = Literal[
    "gained", "discarded", "choice", "interval", "clue", "core clue", "scene end", "morning",
    "session start", "session end", "scenario start", "scenario end",
    "fight start", "fight end", "fight won", "fight lost", "toll paid", "take time", "hunker down", "push gained",
    "round end", "turn end", "wounded",
]  # fmt: skip
Ban = Literal[
    "acting", "tests", "pushes", "spends", "odd spends", "even spends", "refreshes", "aid", "discards",
    "improvement", "fights", "countering", "feeling", "attacks", "armor", "healing", "second treatments",
    "actions",
]  # fmt: skip
Simply = Literal[
    "discard", "discard all copies", "trade back", "pass on", "continuity", "no continuity",
    "die", "leave play", "refuse", "cancel", "waste", "extra die", "act again", "act next", "end turn",
]  # fmt: skip

TRIGGER_KINDS = (
    "at", "test", "spend", "aid", "push", "card", "story", "intervals", "minutes", "hours", "days", "table_minutes",
)  # fmt: skip
ACTION_KINDS = (
    "simply", "trade", "gain", "lose", "regain", "lose_rating", "roll", "test", "when", "choose", "note", "add",
    "damage", "condition", "stability", "free_push", "start", "say", "remove", "bonus", "worsen", "margin", "die_counts_as", "outcome", "fight_total",
    "lend",
)  # fmt: skip


class Trigger(Value):
    """One of `TRIGGER_KINDS`, and whatever narrows it."""

    at: Moment | None = None
    test: Names = ()
    spend: Names = ()
    aid: Names = ()
    push: Names = ()
    card: Literal["gained", "discarded"] | None = None
    story: str = ""
    intervals: int = 0
    minutes: int = 0
    hours: int = 0
    days: int = 0
    table_minutes: int = 0

    times: Amount = 1
    every: bool = False
    reset: "Trigger | None" = None
    by: Literal["you", "other", "anyone", "left"] = "you"
    before: bool = False
    result: Literal["success", "failure", "attempt", "advance", "hold", "setback"] | None = None
    margin_at_least: int | None = None
    margin_at_most: int | None = None
    die: Literal["odd", "even"] | int | None = None
    hazard: Literal["injury", "shock", "neither"] | None = None
    but_for_this_card: bool = False
    challenge: bool = False
    difficulty: Amount | None = None
    points: Amount | None = None
    pushed: bool = False
    own: bool = False
    deck: DeckName | None = None
    major: bool = False
    title: str = ""
    # For a clue: it is a core clue; it was found with one of these abilities.
    core: bool = False
    using: Names = ()
    # For a test: it is an attack with this weapon.
    weapon: str = ""

    @property
    def kind(self) -> str:
        return next(kind for kind in TRIGGER_KINDS if getattr(self, kind))

    @property
    def world_minutes(self) -> int:
        return self.minutes + self.hours * 60 + self.days * 1440


class Condition(Value):
    """A condition, all of whose parts must hold. `at_least` and `at_most` bound the `pool` or the `number`."""

    fact: str = ""
    pool: Names = ()
    number: str = ""
    at_least: int | None = None
    at_most: int | None = None
    most_in_party: bool = False
    only_card: tuple[DeckName, ...] = ()
    has: str = ""
    rated: int = 1
    spent: bool = False
    objective: str = ""
    mode: Literal["tough", "forgiving"] | None = None
    continuity: bool = False
    # The fact is switched on as the card is dealt, and switched off when this period ends.
    at_first: bool = False
    lasts: Period | None = None


class Cost(Value, rename={"pools": "from"}):
    """A price in points, from one pool or from any mix of several."""

    pay: Amount
    pools: Names


class Removal(Value):
    """Which other cards may be chosen. Continuity and tagged cards are safe unless it says so."""

    deck: DeckName
    continuity: bool = False
    tag: str = ""
    penalizes: Names = ()
    this_scenario: bool = False
    trade_for: str = ""
    # The card stays, and becomes Continuity.
    make_continuity: bool = False
    # Only the card whose arrival the rule's `after` waited for.
    that: bool = False


class Action(Value, rename={"pools": "from", "when": "if"}):
    """One of `ACTION_KINDS`, and its particulars."""

    simply: Simply | None = None
    trade: Names = ()
    gain: Names = ()
    lose: Amount | None = None
    regain: Amount | None = None
    lose_rating: int | None = None
    roll: "dict[str, tuple[Action, ...]] | None" = None
    test: str = ""
    when: Condition | None = None
    choose: "tuple[tuple[Action, ...], ...]" = ()
    note: Amount | None = None
    add: Amount | None = None
    start: "Rule | None" = None
    free_push: Names = ()
    damage: Amount | None = None
    condition: str = ""
    stability: int | None = None
    say: str = ""
    remove: Removal | None = None
    bonus: Amount | None = None
    worsen: int | None = None
    margin: int | None = None
    die_counts_as: int | None = None
    outcome: Literal["advance", "setback", "lower"] | None = None
    fight_total: int | None = None
    # The ability whose rating is added to an investigative pool of an ally's.
    lend: str = ""

    to: Target = "you"
    pools: Names = ()
    split: bool = False
    # What is regained may pass the rating.
    beyond: bool = False
    plus: Amount = 0
    difficulty: Amount = 4
    success: "tuple[Action, ...]" = ()
    failure: "tuple[Action, ...]" = ()
    then: "tuple[Action, ...]" = ()
    otherwise: "tuple[Action, ...]" = ()
    outlives: bool = False
    # After a failure, the next try at this test must spend more.
    retry: bool = False

    @property
    def kind(self) -> str:
        return next(kind for kind in ACTION_KINDS if getattr(self, kind) not in (None, (), ""))

    def branches(self) -> "tuple[tuple[Action, ...], ...]":
        return (
            *(self.roll or {}).values(),
            *self.choose,
            self.success,
            self.failure,
            self.then,
            self.otherwise,
        )

    def gets_rid_of_card(self) -> bool:
        return bool(self.trade) or self.simply in ("discard", "discard all copies", "trade back", "pass on")


class Rule(Value, rename={"when": "if"}):
    """One rule of a card. With `on`, it acts when that happens; without, it applies while it is open."""

    on: Trigger | None = None
    after: tuple[Trigger, ...] = ()
    until: Trigger | None = None
    when: Condition | None = None
    unless: Condition | None = None

    may: bool = False
    cost: tuple[Cost, ...] = ()
    do: tuple[Action, ...] = ()
    once: Period | Literal["ever"] | None = None
    even_if_final: bool = False

    modify: Amount | None = None
    harder: int = 0
    threshold: int = 0
    armor: int = 0
    refund: int = 0
    toll: int = 0
    less_refreshed: int = 0
    forbid: tuple[Ban, ...] = ()
    of: Names = ()
    hazard: Literal["injury", "shock", "neither"] | None = None
    challenge: bool = False
    to: Target = "you"
    stacks: bool = True
    counts_as: dict[DeckName, int] | None = None
    nonlethal: bool = False
    remind: str = ""
    # The key of a condition that does nothing to the holder while they have this card.
    ignores: str = ""
    # After the die of a simple test of `of`, each so many points add 1.
    late_spend: int = 0

    def actions(self) -> Iterator[Action]:
        """Every action in the rule and in their branches, but not those of the rules that it starts."""
        waiting = list(self.do)
        while waiting:
            action = waiting.pop()
            yield action
            waiting += [inner for branch in action.branches() for inner in branch]

    def gets_rid_of_card(self) -> bool:
        """Whether it, or a rule that it starts, can discard, trade or pass on its card."""
        return any(action.gets_rid_of_card() for rule in self.with_started() for action in rule.actions())

    def with_started(self) -> "Iterator[Rule]":
        """Itself, and every rule that it can start."""
        yield self
        for action in self.actions():
            if action.start:
                yield from action.start.with_started()


class Card(Value):
    title: str
    deck: DeckName
    rules: tuple[Rule, ...] = ()
    continuity: bool = False
    # Both an Injury and a Shock.
    combo: bool = False
    tags: Names = ()
    # A line of story, for a card that its rules do not explain.
    story: str = ""
    # It counts as a Major card when no foe or hazard says which it is.
    major: bool = False
    # In the deck "other": the name of the game's own deck that it is in.
    category: str = ""
    # It was written at the table; and if her notes had it in words alone, those words.
    made_up: bool = False
    stands_for: str = ""

    @property
    def kind(self) -> str:
        """Its deck, by the name that people know."""
        return self.category or self.deck

    @property
    def shown_title(self) -> str:
        """For a card that is not in a hand, and so may still have blanks."""
        return show_blanks(self.title)

    @property
    def key(self) -> str:
        return f"{self.deck}: {self.title}"

    def leads_to(self) -> Iterator[str]:
        """The titles of the cards that it can deal or be traded for."""
        for rule in self.rules:
            for action in (action for each in rule.with_started() for action in each.actions()):
                yield from (*action.trade, *action.gain)
                if action.remove and action.remove.trade_for:
                    yield action.remove.trade_for

    def conditions(self) -> Iterator[Condition]:
        """Every condition in its rules, and in the rules that they start."""
        for rule in (each for written in self.rules for each in written.with_started()):
            yield from filter(None, (rule.when, rule.unless, *(action.when for action in rule.actions())))
