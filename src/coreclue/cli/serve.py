"""`coreclue serve`: many tables on one server."""

import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from coreclue.cli.output import say, say_json
from coreclue.cli.play import PublicUrl
from coreclue.model.errors import BadInput

KEY_VARIABLE = "CORECLUE_HOST_KEY"


def serve(
    database: Annotated[
        str | None,
        typer.Option(envvar="CORECLUE_DATABASE", help="A postgresql:// URL, which processes may share."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="The folder for SQLite, if there is no --database.")
    ] = None,
    host: Annotated[str, typer.Option(help="127.0.0.1 for a proxy on this computer.")] = "0.0.0.0",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Left out: 8467.")] = None,
    public_url: PublicUrl = None,
    show_key: Annotated[bool, typer.Option("--show-key", help="Print the host's key, and stop.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the host's link and key as JSON.")] = False,
) -> None:
    """Host many tables, each with keys of its own."""
    import platformdirs

    from coreclue.campaigns.library import Library, host_key
    from coreclue.server.addresses import DEFAULT_PORT, Address, listen, public_origin
    from coreclue.server.app import serve
    from coreclue.server.open_tables import OpenTables

    if database is not None and data:
        raise BadInput("Tables are kept either in --database or in --data. Give one of them.")
    folder = data or platformdirs.user_data_path("coreclue", appauthor=False) / "hosted"
    place, public, chosen = folder if database is None else database, public_origin(public_url), _chosen_key()
    if show_key:
        key = chosen or _stored_key(place)
        say_json({"host_key": key}) if as_json else say(key)
        return
    with ExitStack() as stack:
        library = stack.enter_context(closing(Library(place, hosted=True)))
        listener = stack.enter_context(listen(host, DEFAULT_PORT if port is None else port))
        address, key = Address(host, listener.getsockname()[1], public), chosen or host_key(library.database)
        page = f"{public or address.own()}/host"

        def ready() -> None:
            if as_json:
                say_json({"host_url": f"{page}#{key}", "api": f"{address.own()}/api", "host_key": key})
                return
            say(f"Hosting the tables in {library.database.name}, on {host}, port {address.port}.")
            # Anything but a terminal is somebody's log.
            if sys.stdout.isatty():
                say(f"Make tables here (keep this link secret):  {page}#{key}")
            else:
                say(f"Make tables at {page}. The same command with --show-key prints the key.")

        serve(OpenTables(library, address, key), listener, ready)


def _chosen_key() -> str | None:
    key = os.environ.get(KEY_VARIABLE)
    if key is not None and not (
        len(key) >= 24 and key.isascii() and key.replace("-", "").replace("_", "").isalnum()
    ):
        raise BadInput(f"{KEY_VARIABLE} needs at least 24 random letters, digits, hyphens or underscores.")
    return key


def _stored_key(place: Path | str) -> str:
    """Reads the host's key without taking the folder's lock, so that the server may be running."""
    from coreclue.campaigns.library import host_key
    from coreclue.store.backup_folder import STORE
    from coreclue.store.database import Database

    store = place.expanduser() / STORE if isinstance(place, Path) else place
    if isinstance(store, Path) and not store.is_file():
        raise BadInput(f"No tables have been hosted in {place}. Start the server there first.")
    with closing(Database(store)) as database:
        return host_key(database)
