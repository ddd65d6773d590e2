"""What a viewer sees of a table, computed afresh from its state."""

from coreclue.table.table import Table
from coreclue.views.gm import GmView, gm_view
from coreclue.views.player import PlayerView, player_view
from coreclue.views.viewers import Gm, Player, Viewer, Wall
from coreclue.views.wall import WallView, wall_view


def view(table: Table, viewer: Viewer) -> GmView | PlayerView | WallView:
    match viewer:
        case Gm():
            return gm_view(table)
        case Player(seat):
            return player_view(table, seat)
        case Wall():
            return wall_view(table.state)
