"""The game from Python."""

import random
from collections.abc import Mapping
from copy import deepcopy
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from coreclue.content.rulesets import load_ruleset
from coreclue.model.attempt import GM
from coreclue.store.log import MemoryLog
from coreclue.table.table import Table, begin


def table_in_memory(
    ruleset: str | PathLike[str] | None, mystery: str | PathLike[str] | None, seed: int | None
) -> Table:
    log = MemoryLog()
    if mystery is None:
        begin(log, load_ruleset(fspath(ruleset or "standard")))
    else:
        from coreclue.mystery.load import declared_ruleset, load_mystery

        rules = load_ruleset(fspath(ruleset or declared_ruleset(Path(mystery)) or "standard"))
        begin(log, rules, load_mystery(Path(mystery), rules).mystery)
    return Table(log, random.Random(seed))


class Game:
    """An empty game in memory, played as the GM.

    `ruleset` is a bundled name or a TOML file, and `mystery` a file or folder of notes; `BadInput`
    is raised if either cannot be used. With no ruleset it is the one that the notes name, or else
    "standard". The same `seed` and commands give the same dice.
    """

    def __init__(
        self,
        ruleset: str | PathLike[str] | None = None,
        mystery: str | PathLike[str] | None = None,
        seed: int | None = None,
    ) -> None:
        self._table = table_in_memory(ruleset, mystery, seed)

    def do(self, command: Mapping[str, Any]) -> dict[str, Any]:
        """Plays one command. A refusal is a reply with `"ok": False`, and changes nothing."""
        # A copy, since the caller may change it.
        return deepcopy(self._table.do(GM, command))
