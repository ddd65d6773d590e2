from markdown_it import MarkdownIt

from coreclue.campaigns.exports import case_notes, gm_log
from coreclue.model.mystery import Mystery
from tests.sitting import Sitting
from tests.table.random_play import notes


def evening():
    game = Sitting(notes=notes("butler"))
    game.add("Ada", Law=2)
    game.add("Ben")
    game.add_foe("Lurker")
    game.do("share", text="The tide turns at six.")
    game.do("share", text="Ben is followed.", to="Ada")
    game.do("write_note", "Ben", who="Ben", text="# <img src=x> ![x](y)\n1. Ask the clerk")
    game.do("share", text="A slip of the tongue.")
    game.do("undo")
    return game


def test_case_notes_hold_only_what_their_readers_can_see():
    table = evening().table
    shared = case_notes(table)
    assert "The tide turns" in shared
    assert not [word for word in ("butler", "Lurker", "followed", "slip") if word in shared]
    assert ("followed" in case_notes(table, "ada"), "followed" in case_notes(table, "Ben")) == (True, False)


def test_case_notes_keep_earlier_cases():
    game = evening()
    game.table.open_case(Mystery("Another"), {})
    game.do("share", text="A second body.")
    first, second = case_notes(game.table).split("## Case 2")
    assert "The tide turns" in first
    assert "A second body" in second


def test_a_players_words_cannot_become_markup():
    page = MarkdownIt().render(case_notes(evening().table))
    assert "# &lt;img src=x&gt; ![x](y)<br />\n1. Ask the clerk" in page


def test_the_log_has_secrets_but_not_what_was_undone():
    lines = gm_log(evening().table).split("\n")
    assert any("Lurker" in line and line.endswith("*(GM only)*") for line in lines)
    assert all("Undone" in line for line in lines if "slip" in line)
