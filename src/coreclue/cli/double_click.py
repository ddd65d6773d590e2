"""Where the self-contained app starts. It is the `coreclue` command, but plays if it is given no command."""

import multiprocessing
import os
import sys
import webbrowser
from contextlib import suppress

from coreclue.documents.pdf.process import work_if_asked


def main() -> None:
    # The PDF reader and a rehearsal's workers are this very program.
    multiprocessing.freeze_support()
    work_if_asked()
    from coreclue.cli import main as command

    if sys.platform == "linux" and "BROWSER" not in os.environ:
        # Her browser must not load the libraries that are packed with the app.
        desktop = webbrowser.BackgroundBrowser(["env", "-u", "LD_LIBRARY_PATH", "xdg-open", "%s"])
        webbrowser.register("desktop", None, desktop, preferred=True)
    given = sys.argv[1:]
    # A file that is dropped on the app arrives as its whole path.
    if given and not (len(given) == 1 and os.path.isabs(given[0])):  # noqa: PTH117
        return command.main()
    sys.argv[1:] = ["play", *given]
    try:
        command.main()
    except SystemExit as ended:
        if ended.code:
            _keep_the_failure_in_sight()
        raise


def _keep_the_failure_in_sight() -> None:
    """A window that a double click opened closes with the program. On Linux there may be none."""
    from coreclue.cli.starting import data_folder
    from coreclue.server import fault_log

    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input("\nPress Enter to close. ")
    elif (log := data_folder() / fault_log.NAME).is_file():
        webbrowser.open(log.as_uri())


if __name__ == "__main__":
    main()
