"""Whatever a file holds, it is read into something that the table takes, or refused with a message."""

import json
import os
import random
from contextlib import suppress

import msgspec
import pytest
import yaml

from coreclue.campaigns.imports import bring_in, preview
from coreclue.exchange.roster_out import as_xlsx
from coreclue.model.errors import BadInput
from tests.exchange.bringing import IMPORTS, ods, ods_row, read, unzipped, zipped
from tests.sitting import FIXTURES, Sitting

ROUNDS = int(os.environ.get("CORECLUE_FUZZ", 120))
ACTOR = (IMPORTS / "actor.json").read_text()
SCRAPS = [
    *'\n\n,;:()"/-−|#*\t<>{}[]\0²é',
    "9" * 5000,
    " 0",
    "Health",
    "Hit Threshold: ",
    "Toll: ",
    "\nName: ",
    "<![",
    "&#0;",
]
VALUES = [
    None,
    True,
    -1,
    1e400,
    10**30,
    "",
    "x" * 200,
    "\ud800",
    [],
    [[]],
    [1],
    {},
    {"0": 1},
    {"a": {}},
    "weapon",
    "card",
    "npc",
    "<![x",
]


def scrambled(pick, content):
    for _ in range(pick.randint(1, 5)):
        at, other = pick.randrange(len(content) + 1), pick.randrange(len(content) + 1)
        put = pick.choice([b"", pick.choice(SCRAPS).encode(), content[other : other + 30]])
        content = content[:at] + put + content[at + pick.choice([0, 1, 12]) :]
    return content


def retyped(pick, value):
    if pick.random() < 0.015:
        return pick.choice(VALUES)
    if isinstance(value, dict):
        return {key: retyped(pick, each) for key, each in value.items()}
    return [retyped(pick, each) for each in value] if isinstance(value, list) else value


def repacked(pick, content):
    members = unzipped(content)
    name = pick.choice(
        [name for name in members if "sheet" in name or "content" in name or "Strings" in name]
    )
    return zipped(members | {name: scrambled(pick, members[name])})


ROWS = [["Name", "Law", "Health"], ["Ada", 2, "6/8"]]
MAKERS = {
    "blocks.md": lambda pick: scrambled(pick, (IMPORTS / "blocks.md").read_bytes()),
    "quickshock.txt": lambda pick: scrambled(pick, (IMPORTS / "quickshock.txt").read_bytes()),
    "party.csv": lambda pick: scrambled(pick, (FIXTURES / "notes" / "party.csv").read_bytes()),
    "actor.json": lambda pick: json.dumps(retyped(pick, json.loads(ACTOR))),
    "actor.yml": lambda pick: scrambled(pick, yaml.safe_dump(json.loads(ACTOR)).encode()),
    "party.xlsx": lambda pick: pick.choice([repacked, scrambled])(pick, as_xlsx(ROWS)),
    "party.ods": lambda pick: repacked(pick, ods("".join(ods_row(*row) for row in ROWS))),
}


@pytest.mark.parametrize("name", MAKERS)
def test_a_damaged_file_is_imported_or_refused_and_never_crashes(name):
    pick, imported = random.Random(name), 0
    game = Sitting("quickshock" if "quick" in name else "standard")
    for _ in range(ROUNDS):
        with suppress(BadInput):
            result = read({name: MAKERS[name](pick)}, game.table.state.ruleset)
            msgspec.json.encode(preview(result))
            bring_in(game.table, result)
            game.sent()
            game.do("undo")
            imported += 1
    assert 0 < imported < ROUNDS
