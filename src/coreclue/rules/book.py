"""Writing in the book, and revealing what is in it."""

from coreclue.model.book import BookEntry, Jotting, Picture, Reveal
from coreclue.model.commands import book as c
from coreclue.model.errors import Refusal
from coreclue.model.events import (
    EntryConcealed,
    EntryMatched,
    EntryRevealed,
    EntrySet,
    Jotted,
    JottingErased,
    PortraitSet,
    Remark,
)
from coreclue.model.names import find, fold, look_up, tidy
from coreclue.rules.entries import all_entries, entry_called, namesake, written_id
from coreclue.rules.figures import rename_unseen
from coreclue.rules.play import Play, perform
from coreclue.rules.scenes import scene_called


@perform.register
def add_entry(command: c.AddEntry, play: Play) -> None:
    name, case = tidy(command.name), play.state.case.id
    other = namesake(play.state, name)
    if other and other.case == case and other.id not in play.state.book.entries:
        # Her notes name it, and this fills it in.
        entry = other.but(kind=command.kind)
    else:
        play.object("name_taken", _taken(other))
        entry = BookEntry(play.number("gm-entry"), command.kind, name, case, distinct=bool(other))
    description = command.description.strip() or entry.description
    scene = scene_called(play.state, command.scene).id if command.scene else ""
    play.emit(EntrySet(entry.but(description=description, notes=command.notes.strip(), scene=scene)))


@perform.register
def edit_entry(command: c.EditEntry, play: Play) -> None:
    entry = entry_called(play.state, command.entry).but(**command.given("kind", "description", "notes"))
    if command.name and fold(command.name) != fold(entry.name):
        other = namesake(play.state, command.name)
        play.object("name_taken", _taken(other))
    if command.fights_as:
        foes = {name: name for name in play.state.deck.foes}
        entry = entry.but(fights_as=look_up(command.fights_as, foes, "foe"))
    picture = None if command.remove_picture else _framed(entry.picture, command.frame, entry.name)
    play.emit(EntrySet(entry.but(name=tidy(command.name or entry.name), picture=picture)))


def _taken(other: BookEntry | None) -> str | None:
    return f"{other.name} is in the book already. Choose another name, or use that entry." if other else None


def _framed(picture: Picture | None, frame: tuple[int, ...] | None, owner: str) -> Picture | None:
    if frame is None:
        return picture
    if picture is None:
        raise Refusal("no_picture", f"{owner} has no picture to move. Choose one first.")
    return picture.but(x=frame[0], y=frame[1])


@perform.register
def remove_entry(command: c.RemoveEntry, play: Play) -> None:
    entry = entry_called(play.state, command.entry)
    play.emit(Remark("secret", f"Removed from the book: {entry.name}."))
    _merge(play, entry, "")


def _merge(play: Play, entry: BookEntry, into: str) -> None:
    play.emit(EntryMatched(entry.id, into))
    # Or her notes' own mention of one that she added would take its place.
    if (written := written_id(entry.case, entry.name)) != entry.id and written in all_entries(play.state):
        play.emit(EntryMatched(written, into))


@perform.register
def match_entry(command: c.MatchEntry, play: Play) -> None:
    entry = entry_called(play.state, command.entry)
    if command.same_as is None:
        play.emit(EntrySet(entry.but(distinct=True)))
        return
    kept = entry_called(play.state, command.same_as)
    if kept.id == entry.id:
        raise Refusal("same_entry", f"That is {entry.name} already. Choose another entry.")
    play.emit(Remark("secret", f"{entry.name} is the same as {kept.name}."))
    theirs = [reveal for reveal in play.state.book.reveals.values() if reveal.entry == entry.id]
    # What one entry had for the players is not put before those who know only the other.
    unseen = all(reveal.entry != kept.id for reveal in play.state.book.reveals.values())
    shown = (entry, kept) if theirs and unseen else (kept, entry) if unseen else (kept, kept)
    description = shown[0].description or ("" if theirs else shown[1].description)
    picture = shown[0].picture or (None if theirs else shown[1].picture)
    # Nothing that she typed is lost.
    left_over = [each.description for each in (kept, entry) if each.id in play.state.book.entries]
    notes = (kept.notes, entry.notes, *(text for text in left_over if text != description))
    merged = kept.but(
        description=description,
        notes="\n\n".join(dict.fromkeys(filter(None, notes))),
        picture=picture,
        figures=entry.figures or kept.figures,
        fights_as=entry.fights_as or kept.fights_as,
        foe=entry.foe or kept.foe,
    )
    play.emit(EntrySet(merged))
    _merge(play, entry, kept.id)
    for reveal in theirs:
        # The players keep the name that they have.
        alias = reveal.alias or ("" if fold(entry.name) == fold(kept.name) else entry.name)
        unmasks = () if alias else reveal.unmasks
        play.emit(EntryRevealed(reveal.but(entry=kept.id, alias=alias, unmasks=unmasks), quiet=True))
    rename_unseen(play, kept.id)


@perform.register
def reveal(command: c.RevealEntry, play: Play) -> None:
    entry, readers = entry_called(play.state, command.entry), _readers(play, command)
    alias = "" if fold(command.alias or entry.name) == fold(entry.name) else tidy(command.alias or "")
    if entry.id not in play.state.book.entries:
        play.emit(EntrySet(entry, quiet=True))
    # Naming one from an earlier case says that this case's notes mean the same one.
    returning = written_id(play.state.case.id, entry.name)
    if returning not in play.state.book.entries and returning in all_entries(play.state):
        play.emit(EntryMatched(returning, entry.id))
    before = [each for each in play.state.book.reveals.values() if each.entry == entry.id]
    alias = find(alias, (each.alias for each in before)) or alias
    for to in readers:
        _tell(play, entry, to, alias, _unmasked(before, to, alias, command.unmask), command.name_only)
    if readers == [None]:
        # An alias that only one of them had is unmasked to that one alone.
        for to in dict.fromkeys(each.to for each in before if each.to):
            shared = _unmasked(before, None, alias, command.unmask)
            if own := tuple(
                name for name in _unmasked(before, to, alias, command.unmask) if name not in shared
            ):
                _tell(play, entry, to, alias, own, command.name_only)
    rename_unseen(play, entry.id)


def _readers(play: Play, command: c.RevealEntry) -> list[str | None]:
    if command.to is None:
        return [None]
    readers = play.actors(command.to)
    if not readers:
        raise Refusal("malformed", "Say who learns of it, or reveal it to everyone.")
    for reader in readers:
        if reader.foe:
            raise Refusal("malformed", f"{reader.name} is a foe. Reveal it to an investigator.")
    return [reader.id for reader in readers]


def _unmasked(before: list[Reveal], to: str | None, alias: str, unmask: bool | None) -> tuple[str, ...]:
    """The aliases that these readers now learn are the entry that they are being told of."""
    seen = [each for each in before if each.to in (None, to)]
    if alias or not (all(each.alias for each in seen) if unmask is None else unmask):
        return ()
    told = {name for each in seen for name in each.unmasks}
    return tuple(dict.fromkeys(each.alias for each in seen if each.alias and each.alias not in told))


def _tell(
    play: Play, entry: BookEntry, to: str | None, alias: str, unmasks: tuple[str, ...], name_only: bool
) -> None:
    state = play.state
    reveals = state.book.reveals.values()
    order = max((each.order for each in reveals), default=0) + 1
    met = {state.case.id: state.moment}
    old = next((each for each in reveals if (each.entry, each.to, each.alias) == (entry.id, to, alias)), None)
    if old:
        told = old.but(met=met | old.met, order=order, unmasks=(*old.unmasks, *unmasks))
        play.emit(EntryRevealed(told.but(name_only=name_only and old.name_only)))
    else:
        id = play.number(f"known-{to or 'all'}")
        play.emit(EntryRevealed(Reveal(id, entry.id, to, alias, met, order, unmasks, name_only)))


@perform.register
def conceal(command: c.Conceal, play: Play) -> None:
    entry = entry_called(play.state, command.entry)
    if all(each.entry != entry.id for each in play.state.book.reveals.values()):
        raise Refusal("not_revealed", f"The players do not know of {entry.name}.")
    play.emit(EntryConcealed(entry.id))


@perform.register
def jot(command: c.Jot, play: Play) -> None:
    state, text = play.state, command.text.strip()
    if command.note:
        if (old := state.desk.jottings.get(command.note)) is None:
            raise Refusal("unknown_note", "That note has been erased already.")
        play.emit(Jotted(old.but(text=text)) if text else JottingErased(old.id))
    elif text:
        play.emit(Jotted(Jotting(play.number("gm-jotting"), state.case.id, state.moment, text)))
    else:
        raise Refusal("malformed", "Write something to jot down.")


@perform.register
def edit_portrait(command: c.EditPortrait, play: Play) -> None:
    owner = play.actor(command.who)
    picture = play.state.desk.portraits.get(owner.id)
    if picture is None:
        raise Refusal("no_picture", f"{owner.name} has no portrait yet.")
    play.emit(PortraitSet(owner.id, None if command.remove else _framed(picture, command.frame, owner.name)))
