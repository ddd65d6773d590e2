"""A game whose notes were read by the first release, which made one clue of a whole paragraph."""

import msgspec

from coreclue.campaigns import library
from coreclue.campaigns.resuming import resume
from coreclue.model.mystery import Mystery
from coreclue.mystery.load import Loaded
from tests.mystery.notes import FIXTURES


def test_a_found_clue_that_now_reads_as_three_stays_found(tmp_path, monkeypatch):
    stored = msgspec.json.decode((FIXTURES / "one-paragraph.format-1.json").read_bytes(), type=Mystery)
    monkeypatch.setattr(library, "load_mystery", lambda *_: Loaded(stored, {}))
    games = library.Library(tmp_path)
    campaign = resume(games, FIXTURES / "one-paragraph.md", None)
    table, notes = campaign.table, campaign.notes
    table.do("gm", {"do": "add_character", "name": "Ada", "abilities": {"Reassurance": 1}})
    assert table.do("gm", {"do": "give_clue", "who": "Ada", "clue": stored.clues[0].id})["ok"]

    notes.take(table, notes.look(table.state))

    state = games.open(campaign.id).table.state
    games.close()
    assert (len(stored.clues), notes.doubtful) == (2, [])
    assert [(clue.abilities[0], clue.id in state.case.found) for clue in state.mystery.clues] == [
        ("Reassurance", True),
        ("Bullshit Detector", True),
        ("Chemistry", True),
        ("Law", False),
        ("History", False),
    ]
    marked = {span.clue for block in state.mystery.scenes[0].notes for span in block.spans}
    assert marked == {None, *state.mystery.clue_by_id}
