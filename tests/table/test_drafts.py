"""A command decided on the event loop, and stored later, is the command that `do` would have played."""

import pytest

from coreclue.views.feed.feed import Feed
from tests.table.test_properties import RULESETS, sitting, steps


@pytest.mark.parametrize("seed", range(len(RULESETS)))
def test_a_draft_plays_as_do_does_and_neither_it_nor_its_views_read_the_store(seed, monkeypatch):
    plain, drafted = sitting(seed), sitting(seed)
    table, feed, kinds = drafted.table, Feed(drafted.table), set()
    for each in table.state.party:
        feed.view(each.id)
    for seat, command in steps(plain, seed):
        drafted.now = plain.now
        if plain.now % 10 == 0:
            seat, command = "gm", {"do": "undo"}
        # A refusal may have rolled dice, and is then decided again.
        for game in (plain, drafted):
            game.dice.seed(plain.now)
        expected, append = plain.table.do(seat, command), drafted.log.append
        with monkeypatch.context() as no_store:
            for reader in ("entry", "entries", "lines", "snapshot", "answered"):
                no_store.setattr(drafted.log, reader, None)
            if draft := table.draft(seat, command):
                append(draft.entry, None, {})
                reply = table.adopt(draft)
                kinds.add(draft.entry.kind)
                feed.advance()
        if not draft:
            drafted.dice.seed(plain.now)
            reply = table.do(seat, command)
            feed.advance()
        assert (reply, table.state) == (expected, plain.table.state)
    assert {"action", "undo"} <= kinds
