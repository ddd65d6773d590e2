import errno
import os
import random
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from coreclue.campaigns import managing
from coreclue.campaigns.backups import keeping, thinning
from coreclue.campaigns.backups.keeping import FOLDER
from coreclue.campaigns.backups.rescue import Rescue
from coreclue.campaigns.backups.restoring import restore, unpacked
from coreclue.campaigns.library import Library
from coreclue.model.errors import BadInput, Refusal
from coreclue.store import backup_folder, database, documents
from coreclue.store.backup_folder import About, HeldCampaign
from coreclue.store.database import DamagedStore
from tests.table.test_reload import NOTES

PDF, PICTURE = random.Random(1).randbytes(300_000), random.Random(2).randbytes(200_000)


class Home:
    """A data folder with one campaign, whose notes have a PDF and whose store has a picture."""

    def __init__(self, data):
        self.data, self.library = data, Library(data)
        self.notes = self.library.keep({"case.md": NOTES.encode(), "case.pdf": PDF})
        self.id = self.library.create(self.notes, None).id
        with self.library.database.writing() as connection:
            documents.keep(connection, (), {"f" * 64: PICTURE})

    @property
    def campaign(self):
        return self.library.open(self.id)

    @property
    def party(self):
        return [each.name for each in self.campaign.table.state.party]

    @property
    def backups(self):
        return self.library.backups.listed()[0]

    def add(self, name):
        assert self.campaign.table.do("gm", {"do": "add_character", "name": name, "abilities": {"Law": 1}})[
            "ok"
        ]
        return self.campaign.table.state.party[-1].id

    def back_up(self):
        return self.library.backups.make(self.library.database, "Test")

    def restore(self, backup, mysteries=False):
        with unpacked(self.library.backups, backup.path.name) as source:
            restore(self.library.backups, self.library.database, source, [self.id], mysteries)

    def reopen(self):
        self.library.close()
        self.library = Library(self.data)


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "data")
    yield home
    home.library.close()


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_empty_or_unchanged_store_makes_none_and_large_files_are_kept_once(home, tmp_path):
    with closing(Library(tmp_path / "new")) as empty:
        assert not empty.backups.make(empty.database, "Test")
    assert not (tmp_path / "new" / FOLDER).exists()
    (earlier := home.data / "backups" / "case.md.1.bak").parent.mkdir()
    earlier.write_text("From the first release")

    assert home.back_up()
    home.reopen()
    home.library.touch(home.id)
    home.library.remember("port", "9000")
    assert not home.back_up()
    for change in (lambda: home.add("Ada"), lambda: home.notes.write_text(NOTES + "\nMore.")):
        change()
        assert home.back_up()
    kept = [*files_in(home.data / FOLDER).values()]
    assert (kept.count(PDF), kept.count(PICTURE)) == (1, 1)
    assert [each.path.stat().st_size < 30_000 for each in home.backups] == [True] * 3
    assert home.backups[0].about.campaigns[0].party[-1] == "Ada"
    assert files_in(earlier.parent) == {Path(earlier.name): b"From the first release"}


def test_a_start_makes_one_even_if_she_quits_at_once(home, host):
    home.library.close()
    host.start().stop()
    assert [each.about.why for each in home.backups] == ["At the start"]


def test_a_restore_keeps_todays_links_what_it_replaces_and_what_it_does_not_hold(home):
    ada, ben = home.add("Ada"), home.add("Ben")
    freed = home.campaign.take_seat(ben)
    home.back_up()
    first, party = home.backups[0], home.party
    cy = home.add("Cy")
    seated, newcomer = home.campaign.take_seat(ada), home.campaign.take_seat(cy)
    home.campaign.seats.free(ben)
    home.campaign.seats.renew_join_key()
    keys = [home.campaign.seats.gm_key, home.campaign.seats.join_key, seated, freed, newcomer]
    later = managing.copy(home.library.database, home.id)
    home.notes.write_text(NOTES + "\nMore.")

    home.restore(first)
    assert (home.party, home.notes.read_text()) == (party, NOTES + "\nMore.")
    assert [*map(home.campaign.seats.holder, keys)] == ["gm", "join", ada, None, None]
    assert home.library.open(later).table.state.party[-1].name == "Cy"
    replaced = home.backups[0]
    assert replaced.about.why == "Before restoring"

    home.restore(first, mysteries=True)
    assert home.notes.read_text() == NOTES
    home.restore(replaced, mysteries=True)
    assert (home.party, home.notes.read_text()) == ([*party, "Cy"], NOTES + "\nMore.")
    assert [*map(home.campaign.seats.holder, keys)] == ["gm", "join", ada, None, cy]


def test_a_store_overwritten_by_an_older_one_gets_the_backups_links(home):
    ada = home.add("Ada")
    home.library.close()
    older = (store := home.data / "coreclue.sqlite").read_bytes()
    home.reopen()
    seat = home.campaign.take_seat(ada)
    home.campaign.seats.renew_join_key()
    keys = [seat, home.campaign.seats.join_key]
    home.back_up()
    home.library.close()
    store.write_bytes(older)
    home.reopen()
    home.restore(home.backups[0])
    assert [*map(home.campaign.seats.holder, keys)] == [ada, "join"]


def test_a_file_that_another_program_holds_stops_a_restore_with_nothing_changed(home, monkeypatch):
    home.back_up()
    home.add("Ada")
    for file in home.notes.parent.iterdir():
        file.write_text("# Newer")
    before, rename = files_in(home.notes.parent), Path.rename

    def as_on_windows(path, target):
        if path == home.notes.with_suffix(".pdf"):
            raise PermissionError(errno.EACCES, "It is being used by another process")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    with pytest.raises(BadInput, match=r"Nothing was restored, since case\.pdf .* another program"):
        home.restore(home.backups[0], mysteries=True)
    assert (files_in(home.notes.parent), home.party[-1]) == (before, "Ada")


def test_a_backup_is_restored_on_another_computer(home, tmp_path):
    (synced := tmp_path / "Dropbox").mkdir()
    home.library.backups.choose(synced)
    home.back_up()
    backup, key = home.backups[0], home.campaign.seats.gm_key
    home.library.close()
    shutil.rmtree(home.data)
    home.library = Library(tmp_path / "other")
    home.library.backups.choose(synced / FOLDER)
    home.restore(backup)
    notes = home.campaign.notes.path
    assert notes == tmp_path / "other" / home.notes.relative_to(home.data)
    assert (notes.read_text(), notes.with_suffix(".pdf").read_bytes()) == (NOTES, PDF)
    assert (home.campaign.seats.gm_key, home.campaign.table.log.image("f" * 64)) == (key, PICTURE)


@pytest.mark.parametrize("trouble", ["is missing", "is full"])
def test_a_missing_or_full_folder_is_told_and_the_data_folder_stands_in(home, tmp_path, monkeypatch, trouble):
    (drive := tmp_path / "drive").mkdir()
    home.library.backups.choose(drive)
    fsync = os.fsync

    def full(file):
        if len(files_in(drive)) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(file)

    shutil.rmtree(drive) if trouble == "is missing" else monkeypatch.setattr(os, "fsync", full)
    assert home.back_up()
    assert f"{trouble}: {drive / FOLDER}." in home.library.backups.problem
    assert ([each.path.parent for each in home.backups], files_in(drive)) == ([home.data / FOLDER], {})

    monkeypatch.undo()
    (drive / FOLDER).mkdir(parents=True, exist_ok=True)
    assert (home.back_up(), home.library.backups.problem) == (True, None)
    assert home.backups[0].path.parent == drive / FOLDER


def test_a_damaged_backup_is_refused_and_made_again(home):
    home.back_up()
    home.add("Ada")
    backup = home.backups[0]
    large = home.data / FOLDER / "large files" / next(iter(backup.contents.large_files.values()))
    large.write_bytes(PDF[::-1])
    with pytest.raises(BadInput, match="cannot be read: a file does not read back"):
        home.restore(backup)
    assert home.party[-1] == "Ada"
    assert (home.back_up(), large.read_bytes()) == (True, PDF)
    large.unlink()
    assert not home.backups[0].is_complete
    assert (home.back_up(), large.read_bytes()) == (True, PDF)
    backup.path.write_bytes(backup.path.read_bytes()[:-40])
    assert home.library.backups.listed()[1] == [backup.path.name]


def test_a_backup_cannot_write_outside_the_data_folder(home):
    home.back_up()
    backup = home.backups[0]
    with ZipFile(backup.path, "a") as packed:
        packed.writestr("../outside.md", "x")
    backup.contents.in_zip.append("../outside.md")
    with pytest.raises(BadInput, match="outside the data folder"):
        backup.unpack(home.data / "unpacked")
    assert not (home.data / "outside.md").exists()


def test_old_backups_go_only_once_a_new_one_has_been_checked(home, monkeypatch):
    monkeypatch.setattr(thinning, "_NEWEST", 1)
    home.back_up()
    before = files_in(home.data / FOLDER)
    home.notes.with_suffix(".pdf").unlink()

    def spoil(store, keep):
        store.write_bytes(store.read_bytes()[:8192])
        return {}

    with monkeypatch.context() as patch, pytest.raises(BadInput, match="could not be made"):
        patch.setattr(backup_folder.copying, "take_out_large", spoil)
        home.back_up()
    assert files_in(home.data / FOLDER) == before

    monkeypatch.setattr(keeping, "now", lambda at=home.backups[0].about.at: at + 1)
    home.back_up()
    kept = files_in(home.data / FOLDER).values()
    assert (len(home.backups), PDF in kept, PICTURE in kept) == (1, False, True)


def test_thinning_keeps_the_recent_a_spread_and_each_campaigns_last():
    def about(day, campaign):
        held = [HeldCampaign(campaign, "", False, False, "", 1, [])]
        return About(day * 86_400_000, "", "", "", "", 0, held, 0, [])

    # Day 4 is a Monday, and day 119 the end of April.
    days = range(119, -1, -1)
    kept = thinning.worth_keeping([about(day, "lost" if day < 20 else "kept") for day in days])
    sundays, months_ends = [108, 101, 94, 87, 80, 73], [89, 58, 30]
    assert {days[place] for place in kept} == {*range(110, 120), *sundays, *months_ends, 19}


def test_play_goes_on_while_a_backup_is_made(home, monkeypatch):
    begun, played, put = threading.Event(), threading.Event(), backup_folder.BackupFolder.put
    monkeypatch.setattr(
        backup_folder.BackupFolder, "put", lambda *args: (begun.set(), played.wait(20), put(*args))
    )
    party, making = home.party, threading.Thread(target=home.back_up)
    making.start()
    assert begun.wait(20)
    home.add("Ada")
    assert making.is_alive()
    played.set()
    making.join()
    assert home.backups[0].about.campaigns[0].party == party


def test_a_store_is_backed_up_before_it_is_migrated(home, monkeypatch):
    seen = []
    for module in (database, keeping):
        monkeypatch.setattr(module, "FORMAT", 2)
    monkeypatch.setattr(database, "_migrate", lambda _: seen.append([*(home.data / FOLDER).glob("*.zip")]))
    (home.data / FOLDER).write_text("In the way")
    with pytest.raises(BadInput, match="must be backed up before they are upgraded"):
        home.reopen()
    assert seen == []
    (home.data / FOLDER).unlink()
    home.reopen()
    # The migration is first tried on the backup, as that is checked.
    assert seen == [[], [home.backups[0].path]]
    assert home.backups[0].about.why == "Before an upgrade"


def overwrite(store, how):
    if how == "deleted":
        store.unlink()
    elif how in ("garbage", "emptied"):
        store.write_bytes(b"not a database" * 500 * (how == "garbage"))
    else:
        with closing(sqlite3.connect(store)) as connection, connection:
            connection.execute("DELETE FROM campaigns" if how == "no rows" else "DROP TABLE alembic_version")


@pytest.mark.parametrize("how", ["garbage", "emptied", "deleted", "no rows", "another program's"])
def test_a_lost_store_is_refused_kept_untouched_and_restored(home, how):
    ada = home.add("Ada")
    seat = home.campaign.take_seat(ada)
    home.back_up()
    gm_key, name = home.campaign.seats.gm_key, home.backups[0].path.name
    home.notes.write_text(NOTES + "\nWritten since.")
    home.library.close()
    overwrite(store := home.data / "coreclue.sqlite", how)
    left = store.read_bytes() if store.exists() else b""
    with pytest.raises(DamagedStore):
        Library(home.data)

    rescue = Rescue(home.data, "")
    assert rescue.admit(gm_key) is rescue.admit(rescue.key)
    with pytest.raises(Refusal):
        rescue.admit(seat)
    assert rescue.carry_on(name).id == home.id
    home.reopen()
    assert [*map(home.campaign.seats.holder, (gm_key, seat))] == ["gm", ada]
    assert home.notes.read_text().endswith("Written since.")
    assert [each.read_bytes() for each in home.data.glob("Damaged */coreclue.sqlite")] == [left]


def test_a_campaign_with_a_damaged_log_is_restored_and_the_others_keep_their_play(home):
    other = managing.copy(home.library.database, home.id)
    home.back_up()
    name = home.backups[0].path.name
    home.library.open(other).table.do("gm", {"do": "add_character", "name": "Ada", "abilities": {"Law": 1}})
    with home.library.database.writing() as connection:
        connection.exec_driver_sql("UPDATE entries SET body = x'00' WHERE campaign = ?", (home.id,))
    home.back_up()
    assert "is damaged. Restore it" in home.library.backups.problem
    home.library.close()
    assert Rescue(home.data, "").carry_on(name).id == home.id
    home.reopen()
    assert home.library.open(other).table.state.party[-1].name == "Ada"


def test_she_can_start_again_instead(home):
    home.back_up()
    home.library.close()
    overwrite(home.data / "coreclue.sqlite", "emptied")
    rescue = Rescue(home.data, "")
    fresh = rescue.carry_on(None)
    with pytest.raises(BadInput, match="opening already"):
        rescue.carry_on(None)
    home.reopen()
    assert [each.id for each in home.library.campaigns()] == [fresh.id] != [home.id]
    assert len(home.backups) == 1
