"""Views made from kept parts, and sent as changes, against views made afresh."""

import random

import msgspec
import pytest

from coreclue.server.changes import changes
from coreclue.table.reuse import Reuse
from coreclue.table.views.gm import gm_view
from coreclue.table.views.player import player_view
from tests.server.serving import changed
from tests.table.test_properties import RULESETS, sitting, steps


def views(table):
    return {"gm": gm_view(table)} | {each.id: player_view(table, each.id) for each in table.state.party}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@pytest.mark.parametrize("cards", [True, False])
@pytest.mark.parametrize("seed", range(len(RULESETS)))
def test_a_screen_that_applies_each_change_shows_what_a_fresh_view_would(seed, cards):
    game = sitting(seed)
    table, pick = game.table, random.Random(seed)
    sent = views(table)
    screens = as_json(sent)
    for seat, command in steps(game, seed):
        had_cards = table.reuse.cards
        if not table.do(seat, command)["ok"]:
            continue
        # Less is kept while anyone holds a card, so half of the games do without them.
        if not cards and not had_cards and any(each.cards for each in table.state.characters.values()):
            game.do("undo")
        # A slow phone misses some views.
        if pick.random() < 0.1:
            continue
        now = views(table)
        for change in as_json(changes(sent, now)):
            screens = changed(screens, *change)
        sent, kept, table.reuse = now, table.reuse, Reuse()
        # As text, since the order of a dictionary is shown too.
        assert msgspec.json.encode(screens) == msgspec.json.encode(views(table)), command
        table.reuse = kept
        assert [table.recent_lines(seat) for seat in now] == [table.older_lines(seat, 0) for seat in now]


def test_the_page_of_log_lines_stays_full_however_much_is_undone(game):
    game.add("Ada", Athletics=200)
    for step in [*["spend"] * 120, *["undo"] * 100, *["redo"] * 3]:
        game.do(step, **{"who": "Ada", "ability": "Athletics", "points": 1} if step == "spend" else {})
        for seat in ("gm", "pc-1"):
            assert game.table.recent_lines(seat) == game.table.older_lines(seat, 0)


def test_a_roll_sends_a_phone_the_pool_and_the_new_line_and_builds_no_other_sheet(game):
    game.add("Ada", Athletics=8)
    game.add("Ben", Athletics=8)
    before = views(game.table)
    game.do("test", who="Ada", ability="Athletics", difficulty=2, spend=1, dice=[4])
    after, line = views(game.table), game.view("Ada")["log"][0]
    assert changes(before["pc-1"], after["pc-1"]) == [
        (("characters", "Ada", "pools", "Athletics"), 7),
        (("sheet", "abilities", 0, "pool"), 7),
        (("log",), [line], len(before["pc-1"].log)),
    ]
    assert after["pc-2"].sheet.abilities is before["pc-2"].sheet.abilities
    assert after["gm"].party[0].sheet is after["pc-1"].sheet
