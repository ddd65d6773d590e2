"""`coreclue play --remote`: opens the tunnel as the table starts, and says what becomes of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from coreclue.cli.output import say

if TYPE_CHECKING:
    from coreclue.campaigns.library import Campaign
    from coreclue.server.open_tables import OpenTables

Remote = Annotated[
    bool, typer.Option("--remote", help="Also open a Cloudflare tunnel, for a player who is not in the room.")
]


def with_tunnel(
    ready: Callable[[], None],
    open_tables: "OpenTables",
    campaign: "Campaign",
    json_line: dict[str, object] | None,
) -> Callable[[], None]:
    """Wraps `ready`. If that prints a `json_line`, it waits until the line has its `remote_url`, or cannot have one."""

    def start() -> None:
        remote, unprinted = open_tables.remote, json_line
        assert remote

        def tell(text: str) -> None:
            say(text, error=json_line is not None)

        def changed() -> None:
            nonlocal unprinted
            view = remote.view(campaign)
            if view.url:
                # Standard error may be a log, which must hold no key.
                link = view.url if json_line is None else "the link under Invite"
                tell(f"{'The tunnel has moved. ' * view.moved}Send whoever is not in the room {link}")
            elif view.stage == "down":
                tell(f"The tunnel is down, and will be tried again. {view.problem}")
            elif view.stage == "needs_program" or view.problem:
                tell(view.problem or "There is no cloudflared on PATH. Your screen offers to download it.")
            if unprinted is not None and (view.url or view.problem or view.stage == "needs_program"):
                unprinted["remote_url"], unprinted = view.url or None, None
                ready()

        if json_line is None:
            ready()
        tell("Opening a tunnel. Remote players’ traffic passes through Cloudflare, which can read it.")
        remote.on_change = changed
        remote.open()

    return start
