"""Opening her data folder for `coreclue play`. If its store is damaged or emptied, a page offers her backups first."""

import threading
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

from coreclue.campaigns.library import Library
from coreclue.cli.output import say
from coreclue.model.errors import BadInput
from coreclue.server.addresses import DEFAULT_PORT, Address, listen, listen_near
from coreclue.store.database import DamagedStore
from coreclue.store.log import StoreFailure


def open_or_rescue(
    open_library: Callable[[], Library],
    data: Path,
    host: str,
    port: int | None,
    resuming: bool,
    no_browser: bool,
    as_json: bool,
) -> tuple[Library, int | None]:
    """Also gives the port of the page, if one was shown. That page goes on to the table, so the table must take it."""
    try:
        return _checked(open_library(), resuming), None
    except DamagedStore as damage:
        problem = str(damage)
    port = _offer_backups(data.expanduser().resolve(), problem, host, port, no_browser, as_json)
    return open_library(), port


def _checked(library: Library, resuming: bool) -> Library:
    for latest in library.campaigns()[:1] if resuming else ():
        try:
            library.open(latest.id)
        except StoreFailure as failure:
            library.close()
            raise DamagedStore(
                f'"{latest.title}" in {library.database.name} cannot be opened. {failure}'
            ) from None
    return library


def _offer_backups(
    data: Path, problem: str, host: str, port: int | None, no_browser: bool, as_json: bool
) -> int:
    from coreclue.campaigns.backups.rescue import Rescue
    from coreclue.server.rescue import serve_rescue

    rescue = Rescue(data, problem)
    newest = next(iter(rescue.backups.listed()[0]), None)
    # A program that is waiting for the links gets an exit status instead.
    if newest and as_json:
        made = time.strftime("%Y-%m-%d %H:%M", time.localtime(newest.about.at / 1000))
        raise BadInput(f"{problem} The newest backup is from {made}: start without --json to restore it.")
    if as_json or (no_browser and not newest and not rescue.backups.expects_games):
        raise BadInput(problem)
    usual = (newest and newest.about.port) or DEFAULT_PORT
    with listen_near(host, usual) if port is None else listen(host, port) as listener:
        address = Address(host, listener.getsockname()[1])
        link = f"{address.own()}/gm/rescue#{rescue.key}"

        def ready() -> None:
            say(f"{problem}\n\n  Restore a backup here (keep this link secret):  {link}\n")
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        serve_rescue(rescue, listener, ready)
    if not rescue.done:
        raise BadInput("Nothing was restored. Start Coreclue again to choose a backup.")
    return address.port
