"""Every store that a release wrote opens whole, and can be played on. Never change the fixtures to pass."""

import json
import random
import shutil
from contextlib import closing
from typing import get_args

import pytest

from coreclue.campaigns import journals
from coreclue.campaigns.archive import read_archive, restore
from coreclue.campaigns.library import Library
from coreclue.model.attempt import PromptKind
from coreclue.store import schema
from coreclue.views.prompts import prompt_view
from tests.store.stored_games import STORES, facts
from tests.table.random_play import random_answer


def promises(store):
    return json.loads(store.with_suffix(".json").read_text(encoding="utf-8"))


def within(promised, actual):
    """Later versions may add keys."""
    if isinstance(promised, dict):
        return all(key in actual and within(value, actual[key]) for key, value in promised.items())
    return promised == actual


@pytest.fixture(params=sorted(STORES.glob("*.sqlite")), ids=lambda store: store.stem)
def stored(request, tmp_path):
    shutil.copy(request.param, tmp_path / "coreclue.sqlite")
    with closing(Library(tmp_path)) as library:
        yield library, promises(request.param)


@pytest.mark.parametrize("snapshots", [True, False])
def test_it_opens_as_it_was_left_with_the_same_keys(stored, snapshots):
    library, promised = stored
    if not snapshots:
        with library.database.writing() as connection:
            connection.execute(schema.snapshots.delete())
    assert {listing.id for listing in library.campaigns()} == promised.keys()
    for id, promise in promised.items():
        campaign = library.open(id)
        assert within(promise["facts"], facts(campaign))
        assert {campaign.seats.holder(key): key for key in promise["keys"].values()} == promise["keys"]
        for seat, text in promise.get("journals", {}).items():
            assert journals.read(library.database, id, seat) == {1: text}


def test_each_open_prompt_can_be_answered_and_the_whole_game_undone(stored):
    library, promised = stored
    for id in promised:
        table = library.open(id).table
        for prompt in list(table.state.prompts.values()):
            reply = table.do("gm", random_answer(random.Random(0), prompt_view(table.state, prompt, "gm")))
            assert reply["ok"], (prompt.kind, reply["message"])
            assert table.do("gm", {"do": "undo"})["ok"]
        while table.undoable():
            assert table.do("gm", {"do": "undo"})["ok"]
        assert (table.state.prompts, table.state.case.found) == ({}, {})


def test_the_stores_hold_a_prompt_of_every_kind():
    games = [game for store in STORES.glob("*.sqlite") for game in promises(store).values()]
    assert {kind for game in games for _, kind in game["facts"]["waiting"]} == set(get_args(PromptKind))


@pytest.mark.parametrize("store", sorted(STORES.glob("*.sqlite")), ids=lambda store: store.stem)
def test_each_archive_opens_as_the_game_that_it_was_made_from(store, tmp_path):
    with closing(Library(tmp_path)) as library:
        for id, promise in promises(store).items():
            archive = read_archive(store.with_name(f"{store.stem}-{id}.zip").read_bytes(), "an archive")
            assert within(promise["facts"], facts(restore(library, archive)))
