"""Everything that passes between the server and our screens, from which their TypeScript types are made."""

from coreclue.model.commands import COMMANDS
from coreclue.mystery.check import Report
from coreclue.mystery.diagram import Layout
from coreclue.server.audience import RoomView
from coreclue.server.host import Lobby
from coreclue.server.screen import files, odds
from coreclue.server.screen.campaigns import MysteryChoice, Shelf
from coreclue.server.screen.seating import Invite, OpenSeat
from coreclue.server.screen.workbench import Source
from coreclue.table.views.builder import BuilderView, Draft, DraftView
from coreclue.table.views.deck import DeckView
from coreclue.table.views.forms import FormView
from coreclue.table.views.gm import GmView
from coreclue.table.views.player import PlayerView

SHAPES: list[object] = [
    *(GmView, RoomView, PlayerView, FormView, Invite, OpenSeat, Shelf, MysteryChoice, Report, Layout, Source),
    *(DeckView, BuilderView, Draft, DraftView, Lobby),
    *odds.SHAPES,
    *files.SHAPES,
    *COMMANDS.values(),
]
