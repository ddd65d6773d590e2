"""Views kept current in place, and the changes sent for them, against views made afresh."""

import random

import msgspec
import pytest

from coreclue.store.log import StoreFailure
from coreclue.views import base, gm, player, sheets
from coreclue.views.feed.changes import changes
from coreclue.views.feed.feed import Feed
from tests.server.serving import changed
from tests.table.test_properties import RULESETS, sitting, steps


def fresh(table):
    return {"gm": gm.gm_view(table)} | {c.id: player.player_view(table, c.id) for c in table.state.party}


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Watching:
    """Every seat's screen, told only what the feed says."""

    def __init__(self, table):
        self.table, self.feed, self.screens, self.shown = table, Feed(table), {}, {}
        self.catch_up()

    def catch_up(self, exactly=True):
        news, now = self.feed.advance(), fresh(self.table)
        assert news.keys() - {"gm"} == (self.shown.keys() & now.keys()) - {"gm"}
        for seat, view in now.items():
            if seat not in self.shown:
                self.screens[seat] = as_json(self.feed.view(seat))
                continue
            for change in as_json(news[seat]):
                self.screens[seat] = changed(self.screens[seat], *change)
            # As text, since the order of a dictionary is shown too.
            texts = map(msgspec.json.encode, (view, self.screens[seat], self.feed.view(seat)))
            assert len(set(texts)) == 1, changes(self.screens[seat], as_json(view))
            # So not even their order or number tells a player anything that two views would not.
            if seat != "gm" and exactly:
                assert news[seat] == sorted(changes(self.shown[seat], view), key=lambda change: change[0])
            assert self.table.recent_lines(seat) == self.table.older_lines(seat, 0)
        self.shown = now
        return news


@pytest.mark.parametrize("cards", [True, False])
@pytest.mark.parametrize("seed", range(len(RULESETS)))
def test_each_seat_is_told_exactly_the_difference_between_two_fresh_views(seed, cards):
    game = sitting(seed)
    table, pick, watching = game.table, random.Random(seed), Watching(game.table)

    def has_cards():
        return any(each.cards for each in table.state.characters.values())

    for seat, command in steps(game, seed):
        had_cards = has_cards()
        if not table.do(seat, command)["ok"]:
            continue
        # More is made again while anyone holds a card, so half of the games do without them.
        if not cards and not had_cards and has_cards():
            game.do("undo")
        # Commands that arrive together are shown together.
        if pick.random() > 0.1:
            watching.catch_up()


def test_a_medic_s_offer_follows_their_own_pool_and_the_patient_s_latest_wounds(game):
    game.add("Ada", Medic=4, Health=10)
    game.add("Ben", Health=10)
    watching = Watching(game.table)

    def offered():
        watching.catch_up()
        return [each["gains"] for each in watching.screens["pc-1"]["sheet"]["treatments"]]

    game.do("damage", who="Ben", points=5)
    assert offered() == [{"1": 2, "2": 4, "3": 5}]
    game.do("spend", who="Ada", ability="Medic", points=2)
    assert offered() == [{"1": 2, "2": 4}]
    game.do("pass_time", minutes=60)
    watching.catch_up()
    # Shown together, these leave his Health where it was.
    game.do("refresh", who="Ben", abilities=["Health"], points=1)
    game.do("damage", who="Ben", points=1)
    assert offered() == [{"1": 1}]


@pytest.mark.parametrize("failing", ["the store", "a view"])
def test_screens_are_put_right_after_a_failure_part_of_the_way_through(game, monkeypatch, failing):
    def fail(*_):
        raise StoreFailure("Not now.")

    game.add("Ada", Athletics=8)
    watching = Watching(game.table)
    game.do("spend", who="Ada", ability="Athletics", points=1)
    game.do("pass_time", minutes=5)
    with monkeypatch.context() as broken, pytest.raises(StoreFailure):
        broken.setattr(*(game.table, "redoable") if failing == "the store" else (base, "clock_text"), fail)
        watching.feed.advance()
    watching.catch_up(exactly=failing == "the store")


def test_the_page_of_log_lines_stays_full_however_much_is_undone(game):
    game.add("Ada", Athletics=200)
    for step in [*["spend"] * 120, *["undo"] * 100, *["redo"] * 3]:
        game.do(step, **{"who": "Ada", "ability": "Athletics", "points": 1} if step == "spend" else {})
        for seat in ("gm", "pc-1"):
            assert game.table.recent_lines(seat) == game.table.older_lines(seat, 0)


def test_a_roll_sends_a_phone_the_pool_and_the_new_line_and_makes_no_sheet_again(game, monkeypatch):
    game.add("Ada", Athletics=8)
    game.add("Ben", Athletics=8)
    feed = Watching(game.table).feed
    lines = len(game.table.recent_lines("pc-1"))
    game.do("test", who="Ada", ability="Athletics", difficulty=2, spend=1, dice=[4])
    monkeypatch.delattr(sheets, "SheetView")
    news, line = feed.advance(), game.table.recent_lines("pc-1")[0].text
    assert news["pc-2"] == [(("log",), [line], lines)]
    assert news["pc-1"] == [
        (("characters", "Ada", "pools", "Athletics"), 7),
        (("log",), [line], lines),
        (("sheet", "abilities", 0, "pool"), 7),
    ]
