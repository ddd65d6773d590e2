#!/bin/sh
# Starts Coreclue with a double click on macOS, or from a terminal on Linux. Arguments go to `coreclue play`.
# This only finds or fetches a Python. scripts/start.py does the rest.
here=$(cd "$(dirname "$0")" && pwd)
start="$here/scripts/start.py"

finish() {
    if [ "$1" -ne 0 ] && [ -t 0 ]; then
        printf '\nPress Return to close. ' >&2
        read -r _
    fi
    exit "$1"
}

if [ ! -f "$start" ]; then
    echo "This file must stay in the Coreclue folder. To start from elsewhere, make an alias of it." >&2
    finish 2
fi

# Never a bare python3: on a Mac, that one offers to install Apple's developer tools.
for python in python3.13 python3.14 python3.12 python3.15 python3.11; do
    if "$python" -c 'import ensurepip, sqlite3, ssl' 2>/dev/null; then
        "$python" "$start" "$@"
        finish $?
    fi
done

PATH="$PATH:$here/.installed/uv"
if ! command -v uv >/dev/null; then
    echo "Coreclue needs Python. Fetching it with uv, from astral.sh. This needs the internet, once." >&2
    curl --proto '=https' -LsSf https://astral.sh/uv/0.13.15/install.sh |
        UV_UNMANAGED_INSTALL="$here/.installed/uv" sh >&2
fi
if ! command -v uv >/dev/null; then
    echo "uv could not be fetched. Check the internet connection, or install Python 3.13 from python.org, and start again." >&2
    finish 1
fi
uv run --no-project --managed-python --python 3.13 "$start" "$@"
finish $?
