"""The players' case board: the only way that the GM's text reaches a phone."""

from coreclue.model.commands.story import EraseNote, Share, Withdraw, WriteNote
from coreclue.model.errors import Refusal
from coreclue.model.events import NoteErased, NoteWritten, Posted, Remark, Withdrawn
from coreclue.model.mystery import Handout
from coreclue.model.names import listed, look_up
from coreclue.model.state import Note, Shared, State
from coreclue.rules.clues import clue_called
from coreclue.rules.corkboard.arranging import pin_shared_cards
from coreclue.rules.play import Play, perform


@perform.register
def share(command: Share, play: Play) -> None:
    if command.clue and command.handout:
        raise Refusal("malformed", "Share a clue or a handout, one at a time.")
    reader = play.named(command.to) if command.to else None
    if reader and reader.foe:
        raise Refusal("malformed", f"{reader.name} is a foe, and has no case board.")
    item = _clue(play, command.clue) if command.clue else _handout(play, command.handout or "")
    text = (item.text if command.text is None else command.text).strip()
    if not text and not item.image:
        raise Refusal("malformed", "There is no text to share.")
    to = reader.id if reader else None
    copies = [old for old in play.state.case.board.values() if item.source and old.source == item.source]
    # Sharing again with the same readers corrects what they have. With others, it replaces what it overlaps.
    same = next((old for old in copies if old.to == to), None)
    taken = [old for old in copies if old is not same and (command.only or None in (to, old.to))]
    for old in taken:
        play.emit(Withdrawn(old.id))
    replaces = (*(same.replaces if same else ()), *(id for old in taken for id in (old.id, *old.replaces)))
    id = same.id if same else play.number(f"item-{to or 'all'}")
    item = item.but(scene=play.state.case.here[-1] if play.state.case.here else "")
    play.emit(Posted(item.but(id=id, text=text, title=command.title.strip(), to=to, replaces=replaces)))
    if taken or len(copies) > bool(same):
        play.emit(Remark("secret", _holders(play, item.source)))


def _holders(play: Play, source: str) -> str:
    readers = [item.to for item in play.state.case.board.values() if item.source == source]
    if None in readers:
        return "Everyone has it now."
    names = [each.name for each in play.state.party if each.id in readers]
    return f"Only {listed(names)} {'has' if len(names) == 1 else 'have'} it now."


def _clue(play: Play, id: str) -> Shared:
    clue = clue_called(play.state, id)
    found = play.state.case.found.get(clue.id)
    if found is None or found.pending:
        play.object(
            "not_found", "That result has not arrived yet." if found else "Nobody has found that clue yet."
        )
    finder = play.state.characters.get(found.who) if found else None
    credit = " · ".join(filter(None, (finder.name, found.ability))) if finder and found else ""
    return Shared("", "clue", clue.to_share, credit=credit, source=clue.id)


def _handout(play: Play, name: str) -> Shared:
    """Its title stays behind unless she sends it: a heading or a file's name can give the game away."""
    if not name:
        return Shared("", "note", "")
    handout = handout_called(play.state, name)
    return Shared("", "handout", handout.text, image=handout.image, source=handout.id)


def handout_called(state: State, name: str) -> Handout:
    handouts = {key: handout for handout in state.mystery.handouts for key in (handout.title, handout.id)}
    return look_up(name, handouts, "handout")


@perform.register
def withdraw(command: Withdraw, play: Play) -> None:
    play.emit(Withdrawn(_item(play, command.item).id))


def _item(play: Play, id: str) -> Shared:
    item = play.state.case.board.get(id)
    if item is None or not (play.by_gm or item.to in (None, play.seat)):
        raise Refusal("unknown_item", "That is not on the case board.")
    return item


@perform.register
def write_note(command: WriteNote, play: Play) -> None:
    author, text = play.actor(command.who), command.text.strip()
    if author.foe or not text:
        raise Refusal("malformed", "A note needs an investigator and some text.")
    if command.note:
        play.emit(NoteWritten(_own_note(play, command.note).but(text=text)))
        return
    to = _item(play, command.on).to if command.on else None
    to = to or (author.id if command.private else None)
    id = play.number(f"note-{to or 'all'}")
    play.emit(NoteWritten(Note(id, play.state.case.id, author.id, author.name, text, command.on, to)))
    if to is None and not command.on:
        # Or the next clue would take the theory's place.
        pin_shared_cards(play)


@perform.register
def erase_note(command: EraseNote, play: Play) -> None:
    play.emit(NoteErased(_own_note(play, command.note).id))


def _own_note(play: Play, id: str) -> Note:
    note = play.state.desk.notes.get(id)
    if note is None or not (play.by_gm or note.author == play.seat):
        raise Refusal("unknown_note", "You have no such note.")
    return note
