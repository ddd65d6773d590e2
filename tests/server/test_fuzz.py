"""Whatever is sent, the answer is a result or a clear no. CORECLUE_FUZZ sets how many rounds."""

import json
import random

import msgspec
import pytest

from coreclue.model.commands import parse_json
from coreclue.model.errors import Refusal
from coreclue.views.gm import gm_view
from coreclue.views.player import player_view
from tests.exchange.test_fuzz import ROUNDS, VALUES, scrambled
from tests.server.serving import IMOGEN, encoded
from tests.server.test_keys import routes
from tests.table.test_properties import RULESETS, sitting, steps

ODD = [*VALUES, 0, 1000, -1000, "\0", " Ada ", ["Ada", "Ada"], {"Ada": 1000}, {"": 1}, "gm", "pc-1", ": "]


def bent(pick, value):
    """The same, with one part of it replaced."""
    if not value or not isinstance(value, dict) or pick.random() < 0.05:
        return pick.choice(ODD)
    field = pick.choice([name for name in value if name != "do"] or ["id"])
    return value | {field: bent(pick, value.get(field))}


@pytest.mark.parametrize("seed", range(len(RULESETS)))
def test_a_damaged_command_is_played_or_refused_and_never_crashes(seed):
    game, pick, answers = sitting(seed), random.Random(seed), set()
    for seat, command in steps(game, seed):
        for _ in range(max(ROUNDS // 30, 1)):
            sent = json.dumps(bent(pick, command)).encode()
            try:
                data = parse_json(scrambled(pick, sent) if pick.random() < 0.2 else sent)
            except Refusal:
                continue
            reply = game.table.do(seat, data)
            answers.add(reply.get("error"))
            assert msgspec.json.encode(reply["ok"] or reply["message"]) != b'""'
            if reply["ok"] and len(game.table.state.characters) > 50:
                game.do("undo")
        game.table.do(seat, command)
        msgspec.json.encode(
            [gm_view(game.table), *(player_view(game.table, c.id) for c in game.table.state.party)]
        )
    assert {None, "malformed", "unknown_character"} <= answers


BODIES = [
    {"character": IMOGEN},
    {"character": IMOGEN, "ruling": "grant"},
    {"bundled": "the-late-edition", "ruleset": "standard"},
    {"files": encoded({"a/b.md": "# A\n\n## B\n"})},
    {"pasted": "Thug\nHealth 4\n", "roles": {"Thug": "foe"}},
    {"label": "", "file": "the-salt-ledger.md", "line": 1, "old": "#", "new": "#"},
    {"old": "clue", "same": True},
    {"written": {"x": 1}, "cast": ["pc-1"], "party": ["pc-2"]},
    {"do": "quick_fight", "objective": "kill", "difficulty": 4},
    {"name": "Ada", "ratings": {"Law": 1}},
]


def test_no_route_answers_a_damaged_body_with_a_crash(serve, place):
    server, pick = serve(place, RATE=10**6), random.Random(0)
    table = server.table()
    posts = [table.path * own + path for own, method, path in routes() if method == "POST"]
    for path in posts:
        key = table.gm if path.startswith(table.path) else server.key
        for body in BODIES * max(ROUNDS // 60, 1):
            answer = server.ask(path, key=key, content=json.dumps(bent(pick, body)))
            assert answer.is_success or (answer.status_code < 500 and answer.json()["message"]), (
                path,
                answer.text,
            )
