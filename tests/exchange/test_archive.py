import json
import random
from contextlib import closing

import pytest
from sqlalchemy import func, select

from coreclue.campaigns.archive import read_archive, restore, write_archive
from coreclue.campaigns.library import Library
from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of
from coreclue.store import schema
from coreclue.store.log import StoreFailure
from coreclue.store.sql_log import SqlLog
from coreclue.table.table import Table
from coreclue.views.gm import gm_view
from tests.exchange.bringing import unzipped, zipped
from tests.table.random_play import ABILITIES, PLAYERS, notes, random_command

PICTURE = b"\x89PNG\r\n\x1a\n a plan of the inn"


@pytest.fixture
def here(tmp_path):
    with closing(Library(tmp_path / "here")) as library:
        yield library


@pytest.fixture
def there(tmp_path):
    with closing(Library(tmp_path / "there")) as library:
        yield library


def played(library, seed=0, steps=0, ruleset="standard"):
    folder = library.folder.parent
    (folder / "plan.png").write_bytes(PICTURE)
    (folder / "notes.md").write_text(notes("butler") + "\n### Handout: the plan\n\n![Plan](plan.png)\n")
    campaign, pick = library.create(folder / "notes.md", load_ruleset(ruleset)), random.Random(seed)
    campaign.table = Table(campaign.table.log, random.Random(seed), lambda: 1000)
    for name in PLAYERS:
        campaign.table.do("gm", {"do": "add_character", "name": name, "abilities": ABILITIES})
    for _ in range(steps):
        campaign.table.do(*random_command(pick, campaign.table.state))
    return campaign


def moved(campaign, here, there):
    return restore(there, read_archive(write_archive(here.database, campaign.id), "game.zip"))


@pytest.mark.parametrize("seed", range(8))
def test_export_then_import_is_the_same_game_with_the_same_history(here, there, seed):
    first = played(here, seed, 200)
    second = moved(first, here, there)
    assert write_archive(there.database, second.id) == write_archive(here.database, first.id)
    assert second.table.log.image(digest_of(PICTURE)) == PICTURE
    for step in ["redo", *["undo"] * 30, "redo"]:
        assert second.table.state == first.table.state
        assert gm_view(second.table).log == gm_view(first.table).log
        assert second.table.do("gm", {"do": step}) == first.table.do("gm", {"do": step})


def test_her_own_cards_travel_with_the_game(here, there, tmp_path):
    (tmp_path / "own.toml").write_text(
        'extends = "quickshock"\n[shocks."Marsh Dread"]\ntags = ["Marsh"]\nstory = "Wet."\n'
    )
    first = played(here, ruleset=tmp_path / "own.toml")
    assert first.table.do("gm", {"do": "give_card", "who": "Ada", "card": "Marsh Dread"})["ok"]
    second = moved(first, here, there)
    assert second.table.state.ruleset.deck.card("Marsh Dread").tags == ("Marsh",)
    assert second.table.state == first.table.state


def test_an_archive_has_no_keys_or_paths_and_its_campaign_gets_new_keys(here, tmp_path):
    first = played(here)
    everything = b"".join(unzipped(write_archive(here.database, first.id)).values()).decode("latin-1")
    keys = {first.seats.gm_key, first.seats.join_key, first.id}
    assert not [secret for secret in (*keys, str(tmp_path)) if secret in everything]
    second = moved(first, here, here)
    assert not keys & {second.seats.gm_key, second.seats.join_key, second.id}


def relogged(members, old, new):
    log = members["log.jsonl"].replace(old, new)
    manifest = json.loads(members["manifest.json"]) | {"log_sha256": digest_of(log)}
    return members | {"log.jsonl": log, "manifest.json": json.dumps(manifest)}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (
            lambda m: m | {"manifest.json": '{"format": "coreclue-archive", "version": 2}'},
            "from a newer Coreclue",
        ),
        (lambda m: m | {"manifest.json": "[]"}, "not a Coreclue archive"),
        (lambda m: m | {"log.jsonl": m["log.jsonl"].replace(b"Ada", b"Eve")}, "does not match the manifest"),
        (lambda m: {n: c for n, c in m.items() if not n.startswith("documents")}, "documents/.* is missing"),
        (lambda m: m | {f"pictures/{digest_of(PICTURE)}": "other"}, "does not match its name"),
        (lambda m: relogged(m, b'"parent":2', b'"parent":3'), "cannot be replayed at line 3"),
        (lambda m: relogged(m, b'"action"', b'"other"'), "line 2 of log.jsonl, is damaged"),
        (lambda m: m | {"/etc/outside": ""}, "outside itself"),
        (lambda m: m | {"pictures\\..\\..\\outside": ""}, "outside itself"),
        (lambda m: m | {"padding": bytes(30_000_000)}, "too large once unpacked"),
        (lambda m: m | {str(n): "" for n in range(5000)}, "too many"),
    ],
)
def test_a_spoilt_archive_is_refused(here, spoil, message):
    members = unzipped(write_archive(here.database, played(here).id))
    with pytest.raises(BadInput, match=f"game.zip.*{message}"):
        read_archive(zipped(spoil(members)), "game.zip")


def test_a_store_that_fails_half_way_is_left_empty(here, there, monkeypatch):
    first, append = played(here), SqlLog.append

    def failing(log, entry, *rest):
        if entry.seq == 3:
            raise StoreFailure("The disk is full.")
        append(log, entry, *rest)

    monkeypatch.setattr(SqlLog, "append", failing)
    with pytest.raises(StoreFailure):
        moved(first, here, there)
    with there.database.reading() as connection:
        assert {
            connection.scalar(select(func.count()).select_from(t)) for t in schema.metadata.tables.values()
        } == {0}
