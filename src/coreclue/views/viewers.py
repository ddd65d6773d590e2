"""Who a view is for. Each kind of viewer has a view type of its own."""

from functools import lru_cache

from coreclue.model.attempt import GM, WALL
from coreclue.model.value import Value


class Gm(Value):
    @property
    def seat(self) -> str:
        return GM

    def sees(self, private_to: str | None) -> bool:
        return True


class Player(Value):
    # Their character's id.
    seat: str

    def sees(self, private_to: str | None) -> bool:
        """Whether they may see something that was shared with one investigator, or (None) with all."""
        return private_to in (None, self.seat)


class Wall(Value):
    """A screen that the whole table looks at."""

    @property
    def seat(self) -> str:
        return WALL

    def sees(self, private_to: str | None) -> bool:
        return private_to is None


Viewer = Gm | Player | Wall


@lru_cache(1024)
def viewer_at(seat: str) -> Viewer:
    """The same object each time, so that parts of a view can be reused by its identity."""
    return Gm() if seat == GM else Wall() if seat == WALL else Player(seat)
