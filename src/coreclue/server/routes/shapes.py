"""Everything that passes between the server and our screens, from which their TypeScript types are made."""

from coreclue.model.commands import COMMANDS
from coreclue.mystery.check.report import Report
from coreclue.mystery.map.diagram import Layout
from coreclue.server.routes import documents, files, odds
from coreclue.server.routes.campaigns import MysteryChoice, Shelf
from coreclue.server.routes.host import Lobby, UploadWanted
from coreclue.server.routes.seating import Invite, OpenSeat
from coreclue.server.routes.workbench import Source
from coreclue.server.subscribers import RoomView
from coreclue.views.builder import BuilderView, Draft, DraftView
from coreclue.views.deck import DeckView
from coreclue.views.forms import FormView
from coreclue.views.gm import GmView
from coreclue.views.player import PlayerView

SHAPES: list[object] = [
    *(GmView, RoomView, PlayerView, FormView, Invite, OpenSeat, Shelf, MysteryChoice, Report, Layout, Source),
    *(DeckView, BuilderView, Draft, DraftView, Lobby, UploadWanted),
    *odds.SHAPES,
    *files.SHAPES,
    *documents.SHAPES,
    *COMMANDS.values(),
]
