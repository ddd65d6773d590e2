"""Finding a case's notes again, and managing campaigns."""

import shutil
from contextlib import closing

import pytest

from coreclue.campaigns import archive, exports, managing, uploads
from coreclue.campaigns.library import Library
from coreclue.campaigns.managing import Relisting
from coreclue.campaigns.resuming import resume
from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from coreclue.mystery.load import load_mystery
from coreclue.store import schema, values
from coreclue.views.gm import gm_view
from coreclue.views.player import player_view
from tests.store.stored_games import STORES
from tests.table.test_reload import NOTES, Editing


@pytest.fixture
def editing(tmp_path):
    editing = Editing(tmp_path)
    yield editing
    editing.library.close()


def played(library, path):
    said = []
    return resume(library, path, None, say=said.append), " ".join(said)


def test_play_on_a_renamed_file_goes_on_with_its_game_and_says_so(editing, tmp_path):
    editing.path.unlink()
    (renamed := tmp_path / "harbour.md").write_text(NOTES.replace("lamp oil", "whale oil"))
    campaign, said = played(editing.library, renamed)
    state = campaign.table.state
    assert (campaign.id, "that game goes on" in said) == (editing.campaign.id, True)
    assert (state.mystery.clues[0].id in state.case.found, "whale" in state.mystery.clues[1].text) == (
        True,
        True,
    )
    assert (played(editing.library, renamed)[1], len(editing.library.mysteries.all())) == ("", 1)

    editing.path.write_text("# Another\n\n## Attic\n\nDust.\n")
    other, said = played(editing.library, editing.path)
    assert (other.id != campaign.id, "a new campaign" in said) == (True, True)


def test_a_second_file_with_the_same_words_is_a_new_game(editing, tmp_path):
    shutil.copy(editing.path, tmp_path / "for-friday.md")
    assert played(editing.library, tmp_path / "for-friday.md")[0].id != editing.campaign.id


def test_a_case_from_an_archive_is_joined_to_its_notes_again(editing, tmp_path):
    packed = archive.write_archive(editing.library.database, editing.campaign.id)
    with closing(Library(tmp_path / "elsewhere")) as library:
        restored = archive.restore(library, archive.read_archive(packed, "game.zip"))
        editing.campaign, _ = played(library, editing.path)
        editing.save(NOTES.replace("a clumsy", "an obvious"))
        assert editing.campaign.id == restored.id
        assert editing.found() == ["The lease on the warehouse is an obvious forgery."]


def test_lost_notes_are_recovered_from_the_game(editing):
    editing.path.unlink()
    editing.campaign.notes.recover(editing.campaign.table)
    editing.campaign.notes.reload()
    assert (editing.campaign.notes.path.read_text(), editing.path.exists()) == (NOTES, False)


def test_a_title_that_several_campaigns_have_is_not_guessed_at(editing):
    database, id = editing.library.database, editing.campaign.id
    copy = managing.copy(database, id)
    assert editing.library.open(copy).table.state == editing.state
    assert editing.library.open(copy).table.do("gm", {"do": "undo"})["ok"]
    managing.relist(database, Relisting(copy, name=" case\n"))
    with pytest.raises(BadInput, match=f"2 campaigns.*{id} or {copy}"):
        exports.choose(database, "Case")
    managing.relist(database, Relisting(id, deleted=True))
    assert exports.choose(database, "Case") == played(editing.library, editing.path)[0].id == copy


def test_every_stored_case_is_listed_once_among_her_mysteries(tmp_path):
    shutil.copy(min(STORES.glob("*.sqlite")), tmp_path / "coreclue.sqlite")
    with closing(Library(tmp_path)) as library, library.database.reading() as connection:
        paths = {row.path for row in connection.execute(schema.sources.select())}
        assert sorted(record.path for record in library.mysteries.all()) == sorted(paths) != []


def test_a_hosted_case_from_the_first_release_keeps_its_upload(place):
    with closing(Library(place, hosted=True)) as library:
        id = library.create({"a.md": NOTES.encode()}, None).id
        with library.database.writing() as connection:
            values.put(connection, id, "notes:case-1", None)
            connection.execute(schema.documents.insert(), {"digest": "a" * 64, "body": b"# As uploaded"})
            connection.execute(schema.sources.update().values(upload=b'{"a.md":"%s"}' % (b"a" * 64)))
        assert library.open(id).notes.joined().pack() == {"a.md": b"# As uploaded"}
        managing.relist(library.database, Relisting(id, deleted=True))
        assert (library.campaigns(), library.has(id), len(library.campaigns(deleted=True))) == ([], False, 1)


@pytest.mark.parametrize("bring_party", [True, False])
def test_a_fresh_start_changes_the_rules_and_one_undo_takes_it_back(editing, bring_party):
    table, rules = editing.campaign.table, load_ruleset("quickshock")
    editing.do("add_foe", name="Thug", abilities={"Health": 4, "Scuffling": 4})
    editing.do("start_fight")
    before = table.state
    with uploads.readable(files := uploads.bundled("the-glass-orchard")) as path:
        editing.campaign.start_afresh(files, loaded := load_mystery(path, rules), rules, bring_party)
    expected = ["Ada"] if bring_party else [each.sheet.name for each in loaded.mystery.investigators]
    assert ([each.name for each in table.state.characters.values()], table.state.fight) == (expected, None)
    assert gm_view(table).rules.name == rules.name
    assert player_view(table, table.state.party[0].id)
    editing.do("undo")
    assert table.state.but(desk=before.desk) == before
