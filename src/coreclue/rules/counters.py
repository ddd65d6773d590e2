"""Counters for the party, the case or one character: their levels, and what moves, cools and resets them."""

from typing import NamedTuple

from coreclue.model.character import Character
from coreclue.model.commands.setting import SetCounter, SpendCounter
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterNoted, CounterChanged, Remark, RulesetChosen
from coreclue.model.names import did_you_mean, find, tidy
from coreclue.model.setting import Counter, Reset, Tally
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.rules import conditions
from coreclue.rules.evolve import without
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import DAY

MOST_COUNTERS = 200
LARGEST = 1000
_RULES = ("of", "secret", "start", "least", "most", "resets", "pool", "when_empty", "when_full")


class Reading(NamedTuple):
    """A counter as it stands. `holder` is the character whose own it is, if anyone's."""

    name: str
    counter: Counter
    level: int
    holder: Character | None = None

    @property
    def secret(self) -> bool:
        return self.counter.secret or bool(self.holder and self.holder.foe)

    @property
    def title(self) -> str:
        return f"{self.holder.name}’s {self.name}" if self.holder else self.name


def defined(state: State) -> dict[str, Counter]:
    """The ruleset's counters, as the GM has changed them, and then those that she made up."""
    return state.ruleset.counters | {name: each.own for name, each in state.counters.items() if each.own}


def tally_of(state: State, name: str) -> Tally:
    return state.counters.get(name) or Tally()


def read(state: State, name: str, character: Character | None = None) -> Reading:
    """The counter's level; for one that each character has, this character's."""
    counter = defined(state)[name]
    if counter.of == "character" and character:
        return Reading(name, counter, character.counters.get(name, counter.start), character)
    level = tally_of(state, name).level
    return Reading(name, counter, counter.start if level is None else level)


def shared(state: State, secrets: bool = False) -> list[Reading]:
    """The party's and the case's counters. Without `secrets`, only those that players may see."""
    return [
        read(state, name)
        for name, counter in defined(state).items()
        if counter.of != "character" and (secrets or not counter.secret)
    ]


def held_by(state: State, character: Character, secrets: bool = False) -> list[Reading]:
    """A character's own counters. Every investigator has the ruleset's, and others once the GM has set them."""
    everyones = () if character.foe else state.ruleset.counters
    readings = (
        read(state, name, character)
        for name, counter in defined(state).items()
        if counter.of == "character" and (name in character.counters or name in everyones)
    )
    return [each for each in readings if secrets or not each.secret]


def levels(readings: list[Reading]) -> dict[str, int]:
    return {each.name: each.level for each in readings}


def pools_of(state: State, character: Character) -> list[Reading]:
    """The counters that they can spend from."""
    theirs = [] if character.foe else [*shared(state), *held_by(state, character)]
    return [each for each in theirs if each.counter.pool]


def spendable(reading: Reading) -> int:
    return max(reading.level - reading.counter.least, 0)


def bounded(counter: Counter, level: int) -> int:
    return max(counter.least, min(level, LARGEST if counter.most is None else counter.most))


def _tell(play: Play, reading: Reading, text: str) -> None:
    play.emit(Remark("secret" if reading.secret else "said", text.replace(" -", " −")))


def _store(play: Play, reading: Reading, level: int) -> None:
    name, holder = reading.name, reading.holder
    if holder:
        play.emit(CharacterNoted(holder.id, counters=play[holder.id].counters | {name: level}))
    tally = tally_of(play.state, name).but(since=play.state.clock, level=None if holder else level)
    play.emit(CounterChanged(name, tally))


def move(play: Play, reading: Reading, by: int, why: str = "") -> None:
    """Moves a counter as far as its bounds allow, and reminds the GM of what happens at one."""
    counter = reading.counter
    level = bounded(counter, reading.level + by)
    if level == reading.level:
        return
    _store(play, reading, level)
    _tell(play, reading, f"{reading.title}: {'up' if by > 0 else 'down'} to {level}{why}.")
    if outcome := at_bound(reading._replace(level=level)):
        play.emit(Remark("warning", f"{reading.title}: {outcome}"))


def at_bound(reading: Reading) -> str:
    """What happens now that it has reached a bound, if it has. For the GM alone."""
    counter = reading.counter
    if reading.level <= counter.least:
        return counter.when_empty
    return counter.when_full if counter.most is not None and reading.level >= counter.most else ""


@perform.register
def set_counter(command: SetCounter, play: Play) -> None:
    known = defined(play.state)
    name = find(command.counter, known)
    if command.to is not None and command.by is not None:
        raise Refusal("malformed", "Give a level to set it to or an amount to move it by, not both.")
    if command.remove:
        _remove(play, called(play.state, command.counter))
        return
    holder = play.named(command.who) if command.who else None
    if name is None:
        _make(play, command, holder)
        return
    changed = _with_rules(known[name], command)
    if changed != known[name]:
        _change_rules(play, name, changed)
    if command.to is not None or command.by is not None:
        _set_level(play, command, _owned(play.state, name, holder))
    elif not command.given(*_RULES):
        raise Refusal("malformed", f"Say what to set {name} to, or how far to move it.")


def called(state: State, name: str) -> str:
    if found := find(name, defined(state)):
        return found
    raise Refusal("unknown_counter", f'No counter is called "{name}".{did_you_mean(name, defined(state))}')


def _owned(state: State, name: str, holder: Character | None) -> Reading:
    owner = defined(state)[name].of
    if owner == "character" and not holder:
        raise Refusal("malformed", f"Each character has their own {name}. Say whose.")
    if owner != "character" and holder:
        raise Refusal("malformed", f"{name} is the {owner}’s, and not {holder.name}’s own. Name nobody.")
    return read(state, name, holder)


def _set_level(play: Play, command: SetCounter, reading: Reading) -> None:
    """A move stops at a bound. A level beyond one is refused, unless the GM overrules that."""
    to = command.to
    if to is not None and to != (nearest := bounded(reading.counter, to)):
        play.object(
            "out_of_bounds",
            f"{reading.title} goes no {'higher' if to > nearest else 'lower'} than {nearest}.",
        )
        _store(play, reading, to)
        _tell(play, reading, f"{reading.title}: now {to}.")
        return
    by = (command.by or 0) if to is None else to - reading.level
    if bounded(reading.counter, reading.level + by) != reading.level:
        move(play, reading, by)
    elif reading.holder and reading not in held_by(play.state, reading.holder, secrets=True):
        _store(play, reading, reading.level)
        _tell(play, reading, f"{reading.title}: starting at {reading.level}.")
    elif not play.events:
        play.emit(Remark("secret", f"{reading.title}: still at {reading.level}."))


def _with_rules(counter: Counter, command: SetCounter) -> Counter:
    changed = counter.but(**command.given(*_RULES) | ({"most": None} if command.most == "none" else {}))
    if changed.most is not None and changed.most < changed.least:
        raise Refusal(
            "malformed", f"Its highest level, {changed.most}, is below its lowest, {changed.least}."
        )
    return changed.but(start=bounded(changed, changed.start))


def _make(play: Play, command: SetCounter, holder: Character | None) -> None:
    name, known = tidy(command.counter), defined(play.state)
    if len(known) >= MOST_COUNTERS:
        raise Refusal("table_full", f"A game holds at most {MOST_COUNTERS} counters. Remove some first.")
    start = command.start or 0
    level = start + (command.by or 0) if command.to is None else command.to
    plain = Counter("character" if holder else "party", least=0 if min(level, start) >= 0 else -LARGEST)
    counter = _with_rules(plain, command)
    if level != bounded(counter, level) and command.given("to", "by"):
        raise Refusal("malformed", f"{name} cannot start at {level}, which is outside its bounds.")
    play.emit(CounterChanged(name, Tally(own=counter, since=play.state.clock)))
    if counter.of == "character" and not holder:
        readings = [read(play.state, name, each) for each in conditions.living(play.state)]
    else:
        readings = [_owned(play.state, name, holder)]
    for reading in readings:
        _store(play, reading, bounded(counter, level))
        _tell(play, reading, f"{reading.title}: starting at {bounded(counter, level)}.")
    # A script's slip of the pen would otherwise pass unnoticed. The screens make one only on purpose.
    if not play.asks and (hint := did_you_mean(name, known)):
        play.emit(Remark("warning", f'"{name}" is a new counter.{hint}'))


def _change_rules(play: Play, name: str, counter: Counter) -> None:
    before = read(play.state, name)
    if (before.counter.of == "character") != (counter.of == "character"):
        raise Refusal(
            "malformed", f"{name} cannot pass between the group and its members. Make a new counter."
        )
    # Its level stays where it is, although its start may have moved.
    held = _readings(play.state, name)
    play.emit(CounterChanged(name, tally_of(play.state, name).but(own=counter)))
    play.emit(Remark("secret", f"You changed how {name} works."))
    for reading in (each._replace(counter=counter) for each in held):
        _store(play, reading, level := bounded(counter, reading.level))
        if level != reading.level or (before.counter.secret and not counter.secret):
            _tell(play, reading, f"{reading.title}: now at {level}.")


def _readings(state: State, name: str) -> list[Reading]:
    """The counter's one level, or that of each character who has it."""
    if defined(state)[name].of != "character":
        return [read(state, name)]
    held = (each for character in state.characters.values() for each in held_by(state, character, True))
    return [each for each in held if each.name == name]


def _remove(play: Play, name: str) -> None:
    play.emit(Remark("secret", f"{name} is no longer counted."))
    for character in list(play.state.characters.values()):
        if name in character.counters:
            play.emit(CharacterNoted(character.id, counters=without(character.counters, name)))
    play.emit(CounterChanged(name, None))
    if name in play.ruleset.counters:
        play.emit(RulesetChosen(Document(play.ruleset.but(counters=without(play.ruleset.counters, name)))))


def adopt(play: Play, character: Character) -> None:
    """Makes counters of those on a new sheet that the game lacks."""
    known = defined(play.state)
    spelt = {find(name, known) or name: level for name, level in character.counters.items()}
    for name, level in spelt.items():
        if name not in known:
            # Nothing says whether it was a secret where it came from.
            own = Counter("character", least=0 if level >= 0 else -LARGEST, secret=True)
            play.emit(CounterChanged(name, Tally(own=own)))
            play.emit(Remark("warning", f"{name} is a new counter, and secret until you show it."))
        elif known[name].of != "character":
            play.emit(
                Remark(
                    "warning", f"{name} is the {known[name].of}’s, so {character.name}’s {level} is not used."
                )
            )
    if spelt != character.counters:
        play.emit(CharacterNoted(character.id, counters=spelt))


@perform.register
def spend_counter(command: SpendCounter, play: Play) -> None:
    spender = play.actor(command.who)
    theirs = {each.name: each for each in pools_of(play.state, spender)}
    if not (name := find(command.counter, theirs)):
        hint = did_you_mean(command.counter, theirs)
        raise Refusal("unknown_counter", f'{spender.name} has no pool called "{command.counter}".{hint}')
    play.object("cannot_act", conditions.cannot(play.ruleset, spender))
    check_funds(play, theirs[name], command.points)
    play.say(f"{spender.name} spends {command.points} {name}.")
    move(play, theirs[name], -command.points)


def check_funds(play: Play, reading: Reading, points: int) -> None:
    if points > spendable(reading):
        left = f"{reading.title} has {spendable(reading)} left, so {points} cannot be spent."
        play.object("not_enough_points", left)


def cool(play: Play) -> None:
    """Moves each counter that cools back toward its start, as far as the days that have passed allow."""
    for name, counter in defined(play.state).items():
        if counter.cools_days <= 0:
            continue
        points, spare = divmod(play.state.clock - tally_of(play.state, name).since, counter.cools_days * DAY)
        warm = [each for each in _readings(play.state, name) if points and each.level != counter.start]
        for reading in warm:
            by = max(-points, min(points, counter.start - reading.level))
            move(play, reading, by, ", with time")
        if warm:
            play.emit(CounterChanged(name, tally_of(play.state, name).but(since=play.state.clock - spare)))


def reset(play: Play, *ended: Reset) -> None:
    """Puts back the counters that last only for these periods, and makes their tests due again."""
    for name, counter in defined(play.state).items():
        if counter.resets in ended:
            _put_back(play, name)
        tally = tally_of(play.state, name)
        if tally.tested and counter.test and counter.test.each in ended:
            play.emit(CounterChanged(name, tally.but(tested=False)))


def _put_back(play: Play, name: str) -> None:
    for reading in _readings(play.state, name):
        if reading.level != reading.counter.start:
            _store(play, reading, reading.counter.start)
            _tell(play, reading, f"{reading.title}: back to {reading.counter.start}.")


def leave_case(play: Play) -> None:
    """Forgets the case's counters. Those of the ruleset start again."""
    for name, counter in defined(play.state).items():
        if counter.of == "case" and name not in play.ruleset.counters:
            _remove(play, name)
        elif counter.of == "case":
            _put_back(play, name)
            if (tally := tally_of(play.state, name)).tested:
                play.emit(CounterChanged(name, tally.but(tested=False)))


def carry(play: Play, earlier: State) -> None:
    """Brings along the counters of a party that moves to a new campaign, with their secrecy and bounds."""
    for name, counter in defined(earlier).items():
        tally = tally_of(earlier, name)
        if counter.of != "case" and name in earlier.counters:
            own = tally.own or (None if name in play.ruleset.counters else counter.but(test=None))
            play.emit(CounterChanged(name, Tally(tally.level, own)))
