"""Loaded once by a parent process, so that each real server forked from it starts in a moment."""

import gc
import os
import sys

import alembic.command  # noqa: F401
import psycopg  # noqa: F401
import pytest  # noqa: F401

from coreclue.cli import main as cli
from coreclue.content.rulesets import load_ruleset
from coreclue.server import open_tables, presence
from coreclue.server.app import create_app
from coreclue.store import codec
from coreclue.table import limits

load_ruleset("standard")
codec.seal(b"")
create_app(None)
gc.freeze()


def run(arguments, changed, output, errors):
    """`changed` sets limits and timers to values that a test can wait for."""
    for name, value in changed.items():
        (owner,) = (module for module in (limits, open_tables, presence) if hasattr(module, name))
        setattr(owner, name, value)
    sys.stdout = os.fdopen(os.dup(output.fileno()), "w")
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    sys.argv = ["coreclue", *arguments]
    cli.main()
