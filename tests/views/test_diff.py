"""A screen that applies each difference in turn shows the view that is computed afresh."""

from copy import deepcopy

import msgspec
import pytest

from coreclue.views.diff import changes
from coreclue.views.view import view
from coreclue.views.viewers import Gm, Player
from tests.server.serving import changed
from tests.table.test_properties import RULESETS, sitting, steps


def views(table):
    return {viewer: view(table, viewer) for viewer in (Gm(), *(Player(c.id) for c in table.state.party))}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@pytest.mark.parametrize("seed", range(len(RULESETS)))
def test_a_screen_that_applies_every_difference_shows_the_latest_view(seed):
    game = sitting(seed)
    table, sent, screens = game.table, {}, {}
    for seat, command in steps(game, seed):
        if not table.do(seat, command)["ok"]:
            continue
        before, sent = sent, views(table)
        for viewer, now in sent.items():
            if viewer not in before:
                screens[viewer] = as_json(now)
            for change in as_json(changes(before.get(viewer, now), now)):
                screens[viewer] = changed(screens[viewer], *change)
            # As text, since the order of a dictionary is shown too.
            assert msgspec.json.encode(screens[viewer]) == msgspec.json.encode(now)
            assert table.recent_lines(viewer.seat) == table.older_lines(viewer.seat, 0)


def test_the_page_of_log_lines_stays_full_however_much_is_undone(game):
    game.add("Ada", Athletics=200)
    for step in [*["spend"] * 120, *["undo"] * 100, *["redo"] * 3]:
        game.do(step, **{"who": "Ada", "ability": "Athletics", "points": 1} if step == "spend" else {})
        for seat in ("gm", "pc-1"):
            assert game.table.recent_lines(seat) == game.table.older_lines(seat, 0)


def test_a_roll_sends_a_phone_only_the_pool_and_the_new_line(game):
    game.add("Ada", Athletics=8)
    game.add("Ben", Athletics=8)
    before, lines = views(game.table), len(game.table.recent_lines("pc-1"))
    game.do("test", who="Ada", ability="Athletics", difficulty=2, spend=1, dice=[4])
    sent = {viewer.seat: changes(before[viewer], now) for viewer, now in views(game.table).items()}
    line = game.table.recent_lines("pc-1")[0].text
    assert sent["pc-2"] == [(("log",), [line], lines)]
    assert sorted(sent["pc-1"]) == [
        (("characters", "Ada", "pools", "Athletics"), 7),
        (("log",), [line], lines),
        (("sheet", "abilities", 0, "pool"), 7),
    ]


@pytest.mark.parametrize("seed", range(0, len(RULESETS), 3))
def test_a_view_with_reused_parts_is_that_of_the_same_game_read_afresh(seed):
    game = sitting(seed)
    for step, (seat, command) in enumerate(steps(game, seed)):
        if game.table.do(seat, command)["ok"]:
            reused, history = views(game.table), game.table.history
            if step % 5 == 0:
                history.state = deepcopy(
                    history.state, {id(d): d for d in (history.state.rules, history.state.notes)}
                )
                assert views(game.table) == reused
