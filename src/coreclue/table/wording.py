"""Events in words, once for the GM and once for whichever players may hear. Players hear only what is listed here."""

from collections.abc import Sequence
from functools import cache, singledispatch

from coreclue.model import events as e
from coreclue.model.attempt import (
    GM,
    Attempt,
)
from coreclue.model.character import Character
from coreclue.model.names import counted, listed
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.rules import conditions
from coreclue.store.log import PLAYERS, Line
from coreclue.table import roll_wording
from coreclue.table.book_wording import Worded, book_lines
from coreclue.table.figures import duration, figure

_EFFECTS = (e.EffectGained, e.EffectLost)


class Said(Value):
    gm: str = ""
    players: str = ""
    # One character's player, when not all of them.
    only: str | None = None


def word(events: Sequence[e.AnyEvent], states: Sequence[State]) -> tuple[Line, ...]:
    """The log lines for these events. `states` has the game before the first event, and after each."""
    lines = []
    for at, event in enumerate(events):
        if isinstance(event, _EFFECTS) and _outdone(event, states[-1]):
            continue
        said = _words_for(type(event))(event, states[at], states[at + 1])
        if said.gm:
            lines.append(Line(GM, said.gm, secret=not said.players))
        if said.players:
            lines.append(Line(said.only or PLAYERS, said.players))
    return tuple(lines)


def _outdone(event: e.EffectGained | e.EffectLost, end: State) -> bool:
    """Whether a worse condition hides this one by the end, so that it needs no line: the dead are not told as Hurt."""
    character = end.characters.get(event.who)
    held = conditions.held(end.ruleset, character).values() if character else ()
    return any(event.effect.key in worse.hides for worse in held)


def _all(text: str) -> Said:
    return Said(text, text)


def _about(character: Character, text: str) -> Said:
    """A line for everyone, or for the GM alone if it is about a foe."""
    return Said(text) if character.foe else _all(text)


def _brief(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else f"{text[:59]}…"


@singledispatch
def _say(event: e.Event, before: State, after: State) -> Said:
    return Said()


_words_for = cache(_say.dispatch)


@_say.register
def _(event: e.Remark, before: State, after: State) -> Said:
    if event.kind == "ruling":
        return Said(f"Your ruling, despite this: {event.text}")
    return _all(event.text) if event.kind == "said" else Said(event.text)


@_say.register
def _(event: e.Whispered, before: State, after: State) -> Said:
    name, text = after.characters[event.who].name, event.word.text
    if event.word.from_gm:
        return Said(f"You, to {name} alone: {text}", f"The GM, to you alone: {text}", event.who)
    return Said(f"{name}, to you alone: {text}", f"You, to the GM alone: {text}", event.who)


@_say.register
def _(event: e.CaseOpened, before: State, after: State) -> Said:
    return Said(f"Case: {after.mystery.title}.", "A new case begins.")


@_say.register
def _(event: e.MysteryRevised, before: State, after: State) -> Said:
    return Said("Your notes were read again.")


@_say.register
def _(event: e.Ended, before: State, after: State) -> Said:
    return _all("The case is closed." if event.what == "case" else f"Session {before.session} ends.")


@_say.register
def _(event: e.CharacterSet, before: State, after: State) -> Said:
    character = event.character
    if was := before.characters.get(character.id):
        if was.name == character.name:
            return Said(f"You changed {character.name}.")
        text = f"{was.name} is now called {character.name}."
        return Said(text) if was.hidden or character.hidden else _all(text)
    return _about(character, f"{character.name} {'is ready, unseen' if character.foe else 'joins the case'}.")


@_say.register
def _(event: e.Rebuilt, before: State, after: State) -> Said:
    now, was = event.character, before.characters[event.character.id]
    changes = [
        f"{name} {was.ratings.get(name, 0)} to {now.ratings.get(name, 0)}"
        for name in was.ratings | now.ratings
        if was.ratings.get(name, 0) != now.ratings.get(name, 0)
    ]
    changes += [name for name in now.templates if name not in was.templates]
    text = f"{was.name} changes their build{f', and is now called {now.name}' * (now.name != was.name)}"
    return Said(f"{text}: {', '.join(changes)}." if changes else f"{text}.", f"{text}.")


@_say.register
def _(event: e.CharacterRemoved, before: State, after: State) -> Said:
    character = before.characters[event.who]
    return _about(character, f"{character.name} leaves the game.")


@_say.register
def _(event: e.Revealed, before: State, after: State) -> Said:
    return Said(players=f"{after.characters[event.who].name} appears.")


_POOL_WORDS = {
    "spend": "spends {points} {ability}",
    "damage": "loses {points} {ability}",
    "loss": "loses {points} {ability}",
    "bleed": "bleeds for {points} {ability}",
    "heal": "regains {points} {ability}",
    "rest": "rests and regains {points} {ability}",
    "refresh": "refreshes {points} {ability}",
    "adjust": "gains {points} {ability}",
}


@_say.register
def _(event: e.PoolChanged, before: State, after: State) -> Said:
    if event.cause not in _POOL_WORDS:
        return Said()
    character = before.characters[event.who]
    change = event.to - character.pools.get(event.ability, 0)
    cause = "loss" if event.cause == "adjust" and change < 0 else event.cause
    words = _POOL_WORDS[cause].format(points=abs(change), ability=event.ability)
    return _about(character, f"{character.name} {words}, now {figure(event.to)}.")


@_say.register
def _(event: e.ItemsChanged, before: State, after: State) -> Said:
    return Said(event.line, "" if after.characters[event.who].foe else event.line, event.who)


@_say.register
def _(event: e.RatingChanged, before: State, after: State) -> Said:
    character = after.characters[event.who]
    return _about(character, f"{character.name}’s {event.ability} rating is now {event.to}.")


_WELCOME = ("edge", "perk", "power", "gear")


@_say.register(e.EffectGained)
@_say.register(e.EffectLost)
def _(event: e.EffectGained | e.EffectLost, before: State, after: State) -> Said:
    character, gained = after.characters[event.who], isinstance(event, e.EffectGained)
    if card := event.effect.card:
        verbs = ("gains", "gives up") if card.deck in _WELCOME else ("takes", "is rid of")
        text = f"{character.name} {verbs[not gained]} {card.title}."
        return Said() if event.effect.lingering else _about(character, text)
    condition = after.ruleset.conditions[event.effect.key]
    text = f"{character.name} is {'' if gained else 'no longer '}{condition.label}."
    return _all(text) if conditions.plain_to_see(character, condition) else Said(text)


@_say.register
def _(event: e.Rolled, before: State, after: State) -> Said:
    return Said(*roll_wording.roll_lines(event.attempt, after))


@_say.register
def _(event: e.Hit, before: State, after: State) -> Said:
    return Said(*roll_wording.hit_lines(event, after))


@_say.register
def _(event: e.Won, before: State, after: State) -> Said:
    if not event.told:
        return Said()
    winner, *losers = sides = [after.characters[id] for id in (event.who, *event.over)]
    text = f"{winner.name} wins{f' the contest against {listed([loser.name for loser in losers])}' if losers else ''}."
    return Said(text) if any(side.hidden for side in sides) else _all(text)


@_say.register
def _(event: e.PromptOpened, before: State, after: State) -> Said:
    prompt = event.prompt
    if prompt.kind == "consent" and isinstance(prompt.paused, Attempt):
        asker, asked = (after.characters[id].name for id in (prompt.paused.who, prompt.who))
        return _all(f"{asker} asks {asked} for the lucky shot.")
    if (
        prompt.id in before.prompts
        or not isinstance(prompt.paused, Attempt)
        or prompt.kind not in ("test", "stability", "attack", "assist", "piggyback", "hazard")
    ):
        return Said()
    return Said(f"{prompt.paused.ability} called for: {after.characters[prompt.who].name}.")


@_say.register
def _(event: e.ScenesOpened, before: State, after: State) -> Said:
    titles = [scene.title for id in event.here if (scene := after.scene(id))]
    return Said(f"Scene: {listed(titles)}." if titles else "" if after.case.ended else "No scene is open.")


@_say.register
def _(event: e.CluesSplit, before: State, after: State) -> Said:
    return Said(
        f"A found clue now reads as several, so {counted(len(event.parts), 'more clue')} stayed found."
    )


@_say.register
def _(event: e.ClueFound, before: State, after: State) -> Said:
    found, earlier = event.found, before.case.found.get(event.found.clue.id)
    if earlier and earlier.pending and not found.pending:
        return Said(f"A result has arrived: {_brief(found.clue.text)}")
    deed = "is waiting on a result" if found.pending else "found a clue"
    text = f"{after.characters[found.who].name} {deed}{f' with {found.ability}' if found.ability else ''}"
    return Said(
        f"{text}: {_brief(found.clue.text)}",
        f"{text}.",
        found.who if "restricted" in found.clue.tags else None,
    )


@_say.register
def _(event: e.ClueMoved, before: State, after: State) -> Said:
    scene = after.scene(event.scene)
    return Said(f"You moved a clue to {scene.title}." if scene else "")


@_say.register
def _(event: e.Posted, before: State, after: State) -> Said:
    item = event.shared
    readers = after.characters[item.to].name if item.to else "everyone"
    place = "your case board, for you alone" if item.to else "the case board"
    heard = (
        f"Think back to the clue at the top of {place}." if item.recalled else f"A {item.kind} is on {place}."
    )
    return Said(f"Shared with {readers}: {_brief(item.title or item.text) or 'a picture'}", heard, item.to)


@_say.register
def _(event: e.WallChanged, before: State, after: State) -> Said:
    if event.shown is None:
        return Said("The wall shows the board.")
    return Said(f"On the wall: {_brief(event.shown.text) or ('a card' if event.shown.card else 'a picture')}")


@_say.register
def _(event: e.Withdrawn, before: State, after: State) -> Said:
    return Said(f"Taken off the board: {_brief(before.case.board[event.id].text) or 'a picture'}")


@_say.register
def _(event: Worded, before: State, after: State) -> Said:
    return Said(*book_lines(event, before, after))


@_say.register
def _(event: e.FightChanged, before: State, after: State) -> Said:
    if event.fight is None or before.fight is None:
        return _all("A fight begins." if event.fight else "The fight is over.")
    return _all(f"Round {event.fight.round}.") if event.fight.round != before.fight.round else Said()


@_say.register
def _(event: e.TimePassed, before: State, after: State) -> Said:
    return _all(f"Time passes: {duration(event.whole)}.") if event.whole else Said()


@_say.register
def _(event: e.TimerSet, before: State, after: State) -> Said:
    if event.timer.kind != "discharge":
        return Said()
    patient = after.characters[event.timer.who]
    return _about(patient, f"{patient.name} needs {duration(event.timer.due - after.clock)} in hospital.")


@_say.register
def _(event: e.PushesChanged, before: State, after: State) -> Said:
    character = before.characters[event.who]
    change = event.to - character.pushes
    size = "a Push" if abs(change) == 1 else f"{abs(change)} Pushes"
    return (
        _all(f"{character.name} {'gains' if change > 0 else 'loses'} {size}, now {event.to}.")
        if event.told
        else Said()
    )


@_say.register
def _(event: e.EffectChanged, before: State, after: State) -> Said:
    was, card = before.characters[event.who].effect(event.effect.id), event.effect.card
    if was and was.card and card and was.card.continuity != card.continuity:
        return _about(
            after.characters[event.who],
            f"{after.characters[event.who].name}’s {card.title} is {'now' if card.continuity else 'no longer'} a Continuity card.",
        )
    return Said()


@_say.register
def _(event: e.Concluded, before: State, after: State) -> Said:
    if event.result or not after.quick or after.quick.defence:
        return Said()
    ending = f"The investigators {'win' if event.victory else 'lose'} the fight"
    whole = f"{ending}, with a total of {figure(event.total)}."
    return Said(whole, whole if after.ruleset.switches.show_difficulty else f"{ending}.")


@_say.register
def _(event: e.TaskAdvanced, before: State, after: State) -> Said:
    """Players hear only that it is done: its name is the GM's, and its total is a Difficulty."""
    task = event.task
    return Said(
        f"{event.name}: {task.done} of {task.total}.", "The job is done." if task.done >= task.total else ""
    )
