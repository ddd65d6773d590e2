"""Loaded once by a parent process, so that each real server forked from it starts in a moment."""

import gc
import os
import sys

import alembic.command  # noqa: F401
import psycopg  # noqa: F401
import pytest  # noqa: F401

from coreclue.cli import main as cli
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.server import app, open_tables, presence
from coreclue.store import codec
from coreclue.table import limits

for name in bundled_rulesets():
    load_ruleset(name)
codec.seal(b"")
_create_app = app.create_app
_APP = _create_app(None)
gc.freeze()


def _app_already_built(tables, gate=None):
    """Building the routes would be most of what is left of a start."""
    if gate:
        return _create_app(tables, gate)
    _APP.state.open_tables = tables
    return _APP


def run(arguments, changed, output, errors):
    """`changed` sets limits and timers to values that a test can wait for."""
    for name, value in changed.items():
        (owner,) = (module for module in (limits, open_tables, presence) if hasattr(module, name))
        setattr(owner, name, value)
    if not changed:
        app.create_app = _app_already_built
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    sys.argv = ["coreclue", *arguments]
    cli.main()
