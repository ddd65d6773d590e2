"""What the GM puts up on the wall, in place of the board."""

from coreclue.model.attempt import GM, WALL
from coreclue.model.commands.corkboard import PutUp
from coreclue.model.corkboard import OnWall
from coreclue.model.errors import Refusal
from coreclue.model.events import WallChanged
from coreclue.model.state import State
from coreclue.rules.board import handout_called
from coreclue.rules.corkboard.cards import card_called, cards_of, current_ids
from coreclue.rules.play import Play, perform


def on_wall(state: State) -> OnWall | None:
    """What is up now. A card comes down by itself once not everyone holds it."""
    shown = state.case.on_wall
    if shown is None or not shown.card:
        return shown
    id = current_ids(cards_of(state, WALL)).get(shown.card)
    return shown.but(card=id) if id else None


@perform.register
def put_up(command: PutUp, play: Play) -> None:
    if len(command.given("card", "handout", "text")) > 1:
        raise Refusal("malformed", "Put up a card, a handout or some text, one at a time.")
    if command.card:
        shown = _card(play, command.card)
    elif command.handout:
        shown = _handout(play, command.handout)
    elif command.text is not None:
        if not command.text.strip():
            raise Refusal("malformed", "There is no text to put up.")
        shown = OnWall(text=command.text.strip())
    else:
        shown = None
    play.emit(WallChanged(shown))


def _card(play: Play, name: str) -> OnWall:
    card = card_called(play.state, GM, name)
    if card.readers:
        raise Refusal("private", "Not everyone has that card. Share it with everyone first.")
    return OnWall(card=card.id)


def _handout(play: Play, name: str) -> OnWall:
    """One that she has shared goes up as she worded it then, so that what she cut stays cut."""
    handout = handout_called(play.state, name)
    copies = [item for item in play.state.case.board.values() if item.source == handout.id]
    if not copies:
        return OnWall(text=handout.text, image=handout.image, source=handout.id)
    if copies[0].to is None:
        return OnWall(card=copies[0].id, source=handout.id)
    play.object("private", "You gave that to one player in private, and everyone sees the wall.")
    return OnWall(text=copies[-1].text, image=handout.image, source=handout.id)
