"""The book's events in words: a line for the GM, one for the players, and the one player who hears it, if not all."""

from coreclue.model import events as e
from coreclue.model.names import listed, shortened
from coreclue.model.state import State
from coreclue.table.dates import moment_text

Worded = (
    e.EntrySet | e.EntryRevealed | e.EntryConcealed | e.RecapShared | e.Jotted | e.DateSet | e.TimelineChanged
)
Lines = tuple[str, str, str | None]


def book_lines(event: Worded, before: State, after: State) -> Lines:
    gm = players = ""
    match event:
        case e.EntryRevealed(quiet=False):
            return _revealed(event, before, after)
        case e.EntrySet(entry, quiet=False):
            is_new = entry.id not in before.book.entries and entry.id.startswith("gm-entry")
            gm = f"{'Added to' if is_new else 'Changed in'} the book: {entry.name}."
        case e.EntryConcealed(id):
            gm = f"Taken back from the players: {after.book.entries[id].name}."
        case e.RecapShared(recap) if recap.text:
            gm = players = f"The recap of session {recap.session} is ready to read."
        case e.RecapShared(recap):
            gm = f"You took back the recap of session {recap.session}."
        case e.Jotted(jotting) if jotting.id not in before.desk.jottings:
            gm = f"Your note: {shortened(jotting.text)}"
        case e.DateSet():
            gm = players = f"It is {moment_text(after.case, after.clock)}."
        case e.TimelineChanged(id, None):
            gm = f"Taken off the timeline: {shortened(before.case.timeline[id].text, 60)}"
        case e.TimelineChanged(id, happened) if happened:
            old = before.case.timeline.get(id)
            gm = f"On {'the' if happened.told else 'your own'} timeline: {shortened(happened.text, 60)}"
            players = "An event is on the timeline." if happened.told and not (old and old.told) else ""
    return gm, players, None


def _revealed(event: e.EntryRevealed, before: State, after: State) -> Lines:
    reveal = event.reveal
    name, old = after.book.entries[reveal.entry].name, before.book.reveals.get(reveal.id)
    reader = after.characters.get(reveal.to or "")
    readers = reader.name if reader else "someone who has left" if reveal.to else "everyone"
    gm = f"Revealed to {readers}: {name}{f', as {reveal.alias}' if reveal.alias else ''}."
    if aliases := reveal.unmasks[len(old.unmasks) if old else 0 :]:
        told = f"You knew {name} as {listed(aliases)}."
    else:
        told = f"In the who’s who{', for you alone' if reveal.to else ''}: {reveal.alias or name}."
    return gm, told, reveal.to
