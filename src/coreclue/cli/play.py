"""`coreclue play`: the table."""

import gc
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from coreclue.cli.convert import Pages, progress_bar
from coreclue.cli.output import say, say_json
from coreclue.cli.remote import Remote, with_tunnel
from coreclue.model.errors import BadInput

PublicUrl = Annotated[
    str | None, typer.Option(help="Behind a proxy or tunnel, its address, such as https://games.example.org.")
]


def play(
    mystery: Annotated[
        Path | None, typer.Argument(help="Notes, a folder of them, or a PDF. Left out: the game played last.")
    ] = None,
    ruleset: Annotated[str | None, typer.Option(help="A bundled ruleset, or a TOML file.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="Where games are kept. Left out: your data folder.")
    ] = None,
    host: Annotated[str, typer.Option(help="127.0.0.1 keeps the table to this computer.")] = "0.0.0.0",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Left out: the one used last, or the next free.")
    ] = None,
    public_url: PublicUrl = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the GM screen.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the links and keys as JSON.")] = False,
    pages: Pages = None,
    remote: Remote = False,
) -> None:
    """Open the table, or resume it with the same links."""
    # Importing makes only objects that last, so looking for garbage among them would just slow the start.
    gc.disable()
    import msgspec

    from coreclue.campaigns import running_table
    from coreclue.campaigns.converting import convert_once
    from coreclue.campaigns.resuming import resume
    from coreclue.cli.rescue import open_or_rescue
    from coreclue.cli.starting import data_folder, failures_logged, open_library
    from coreclue.server import fault_log
    from coreclue.server.addresses import DEFAULT_PORT, Address, listen, listen_near, public_origin
    from coreclue.server.app import serve
    from coreclue.server.open_tables import OpenTables
    from coreclue.server.routes.host import table_links

    gc.freeze()
    gc.enable()
    if pages and not mystery:
        raise BadInput("--pages picks the pages of a PDF. Name the PDF too.")
    public = public_origin(public_url)
    folder = data_folder(data)
    # Whoever asks for more than her screen is told that the folder is in use.
    only_her_screen = not (mystery or ruleset or public or remote or no_browser or as_json)
    with failures_logged(folder), ExitStack() as stack:
        library, rescued_at = open_or_rescue(
            lambda: open_library(folder, only_her_screen),
            folder,
            host,
            port,
            not mystery,
            no_browser,
            as_json,
        )
        stack.enter_context(closing(library))
        if rescued_at:
            port, no_browser = rescued_at, True
        stack.enter_context(running_table.unannounced(library.folder))
        usual = int(library.setting("port") or DEFAULT_PORT)
        listener = stack.enter_context(listen_near(host, usual) if port is None else listen(host, port))
        address = Address(host, listener.getsockname()[1], public)
        if port is None and address.port != usual:
            say(
                f"Port {usual} is in use, so the table is on {address.port}. Phones need the new code.",
                error=True,
            )
        notes = mystery = mystery and mystery.expanduser()
        if mystery:
            with progress_bar() as progress:
                notes, warnings = convert_once(mystery, library.notes_folder, pages, progress)
            for warning in warnings:
                say(warning, error=True)
        campaign = resume(library, notes, ruleset, notes != mystery, lambda news: say(news, error=as_json))
        library.remember("port", str(address.port))
        open_tables = OpenTables(library, address)
        open_tables.add(campaign)
        links = msgspec.structs.asdict(table_links(campaign, address.own(), address.for_phones()[0]))
        reach = (
            "this computer only: phones cannot join"
            if address.this_computer_only
            else f"{host}, for {public}"
            if public
            else "your local network, for the phones"
        )

        def ready() -> None:
            fault_log.keep_in(library.folder)
            running_table.announce(library.folder, address.own())
            if as_json:
                say_json(links)
            else:
                say(f"The table is open: {campaign.table.state.mystery.title}\n")
                say(f"  Your screen (keep this link secret):  {links['gm_url']}")
                say(f"  Players join at (QR code in Invite):  {links['join_url']}")
                say(f"  The wall, for a television:           {links['wall_url']}\n")
                if mystery and notes != mystery:
                    say(f"Your notes, made from {mystery.name}, are yours to edit: tap Write on your screen.")
                say(f"Everything is saved as you play, in {library.folder}.")
                say("Leave this window open. To stop, choose Quit in your screen's menu, or press Ctrl-C.")
            say(f"Listening on {reach}.", error=as_json)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[links["gm_url"]], daemon=True).start()

        started = with_tunnel(ready, open_tables, campaign, links if as_json else None) if remote else ready
        serve(open_tables, listener, started)
