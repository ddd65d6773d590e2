"""What the GM sees of remote play: the `remote` of her view's `room`."""

from coreclue.server.remote.tunnel import Stage
from coreclue.views.base import View


class NewcomerView(View):
    number: int
    # Whom they want to play; or nobody, if they want to make an investigator.
    character: str


class RemoteView(View):
    stage: Stage
    problem: str
    # The join link and the wall's, while the tunnel is open.
    url: str
    wall_url: str
    # It was reopened at another address than the one that she was first given.
    moved: bool
    newcomers: list[NewcomerView]
