"""The book's entries: where they come from, who knows them by what name, and how they outlive a case."""

import random

import pytest

from coreclue.content.mysteries import FIRST_MYSTERIES
from coreclue.content.people import invent, style_for, styles
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.mystery import SourceFile
from coreclue.mystery.load import load_mystery, parse_mystery
from coreclue.views.book import book_rows, entry_view
from coreclue.views.known import LATEST, known_entries, known_history
from coreclue.views.mentions import masked
from coreclue.views.search import search
from coreclue.views.viewers import viewer_at
from tests.book.playing import FIRST, known, names, next_case, row, table
from tests.sitting import FIXTURES

LAME = {"entry": "Ezra Vane", "as_": "the lame man"}


@pytest.fixture
def game():
    return table()


def test_those_in_her_notes_are_there_already_and_no_player_knows_them(game):
    assert [(each.name, each.kind) for each in book_rows(game.table.state)] == [
        ("Nora Tully", "person"),
        ("Ezra Vane", "person"),
        ("Cutter's Reach", "place"),
        ("Tar Lane", "place"),
    ]
    assert "Tully" not in game.sent("Ada")
    game.do("reveal", entry="nora tully")
    assert [each["description"] for each in known(game, "Ben")] == ["Sleepless, and packing."]
    assert "rowed" not in game.sent("Ben")
    game.do("undo")
    assert "Tully" not in game.sent("Ben")


def test_a_name_that_is_also_a_foes_or_a_link_is_still_the_persons():
    notes = (
        FIRST + "\nThey may ask [[Nora Tully]].\n\n### Ezra Vane\n\n**Abilities**: Health 9, Scuffling 8\n"
    )
    scenes = parse_mystery([SourceFile("notes.md", notes)], load_ruleset("standard")).scenes
    spans = [
        span for scene in scenes for block in scene.notes if block.kind == "paragraph" for span in block.spans
    ]
    assert [(span.person, bool(span.foe)) for span in spans if span.text in ("Ezra Vane", "Nora Tully")] == [
        ("Nora Tully", False),
        ("Ezra Vane", True),
        ("Nora Tully", False),
    ]


def test_a_vault_has_an_entry_for_each_note_in_a_folder_or_of_a_type():
    files = {
        "Quay.md": "Scene Type: Introduction\n\n- **Law** (Core): A lease.",
        "Inn.md": "Scene Type: Conclusion\n\nSmoke.",
        "NPCs/Mother Carey.md": "Runs the gang.\n\nPlayers know: Sells eels.",
        "The Gulls.md": "---\ntype: faction\n---\nWreckers.",
    }
    mystery = parse_mystery([SourceFile(*each) for each in files.items()], load_ruleset("standard"))
    assert [(each.name, each.kind, each.description, each.notes) for each in mystery.listed] == [
        ("Mother Carey", "person", "Sells eels.", "Runs the gang."),
        ("The Gulls", "group", "", "Wreckers."),
    ]


@pytest.mark.parametrize("system", FIRST_MYSTERIES)
def test_a_bundled_mystery_describes_each_of_its_people_and_some_places(system):
    path = FIXTURES.parents[1] / "src/coreclue/content/cases" / f"{FIRST_MYSTERIES[system]}.md"
    mystery = load_mystery(path, load_ruleset(system)).mystery
    assert all(each.description and each.notes for each in mystery.listed)
    assert {"person", "place"} <= {each.kind for each in mystery.listed}
    assert {each.name for each in mystery.people} <= {each.name for each in mystery.listed}


def test_the_true_name_reaches_no_player_until_it_is_revealed_too(game):
    game.do("reveal", **LAME)
    [card] = known(game, "Ada")
    assert (card["name"], card["description"]) == ("the lame man", "The lame man leans on a stick.")
    assert [word for word in ("Ezra", "vane", "Vane", "need it") if word in game.sent("Ada")] == []
    game.do("reveal", entry="the lame man", to="Ada")
    [unmasked] = known(game, "Ada")
    assert (unmasked["id"], unmasked["name"], unmasked["formerly"]) == (
        card["id"],
        "Ezra Vane",
        ("the lame man",),
    )
    assert (known(game, "Ben"), "Vane" in game.sent("Ben")) == ([card], False)


def test_an_alias_for_someone_they_know_is_a_second_card_until_she_unmasks_it(game):
    game.do("reveal", entry="Ezra Vane")
    game.do("reveal", **LAME)
    game.do("reveal", entry="Ezra Vane")
    assert [(each["name"], each["description"]) for each in known(game, "Ada")] == [
        ("Ezra Vane", "Mr Vane leans on a stick."),
        ("the lame man", ""),
    ]
    game.do("reveal", entry="Ezra Vane", unmask=True)
    assert names(game, "Ada") == ["Ezra Vane"]
    assert game.view("Ada")["log"][0] == "You knew Ezra Vane as the lame man."


def test_an_alias_that_one_player_had_is_unmasked_to_that_one_alone(game):
    game.do("reveal", to=["Ada"], **LAME)
    assert names(game, "Ben") == []
    game.do("reveal", entry="Ezra Vane")
    assert [each["formerly"] for name in ("Ada", "Ben") for each in known(game, name)] == [
        ("the lame man",),
        (),
    ]
    assert ("lame" in game.sent("Ben"), "known-pc" in game.sent("Ben")) == (False, False)


@pytest.mark.parametrize(
    ("name", "kind", "text", "read"),
    [
        (
            "Dr Will Stone",
            "person",
            "Dr. Stone will bring Will’s stone.",
            "A guest will bring a guest’s stone.",
        ),
        ("Ezra Vane", "person", "It is EZRA VANE, or ezra vane.", "It is a guest, or a guest."),
        ("The Old Mill", "place", "Rats run in the old mill.", "Rats run in a guest."),
        ("moth", "person", "Ask Moth, or moth.", "Ask a guest, or a guest."),
        ("Zoë O'Hara", "person", "Miss O’Hara (Zoë).", "A guest (a guest)."),
        ("田中", "person", "これは田中です", "これはa guestです"),
    ],
)
def test_a_description_never_has_the_name_that_an_alias_hides(name, kind, text, read):
    assert masked(text, name, kind, "a guest") == read


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ({"do": "reveal", "entry": "Nora Tuly"}, 'Did you mean "Nora Tully"?'),
        ({"do": "reveal", "entry": "Nora Tully", "to": []}, "Say who"),
        ({"do": "reveal", "entry": "Nora Tully", "seat": "Ada"}, "Only the GM"),
        ({"do": "add_entry", "kind": "person", "name": "moss"}, "Moss is in the book already"),
        ({"do": "add_entry", "kind": "ghost", "name": "Boo"}, "cannot be"),
        ({"do": "conceal", "entry": "Moss"}, "do not know"),
        ({"do": "jot", "text": " "}, "Write something"),
        ({"do": "add_foe", "name": "Moss", "entry": "Moss"}, "no figures"),
    ],
)
def test_a_mistake_is_refused_in_words(game, command, said):
    game.do("add_entry", kind="person", name="Moss")
    assert said in game.refused(**command)


def test_a_returning_name_is_offered_and_keeps_its_history(game):
    game.do("enter_scene", scene="The Boatyard")
    game.do("reveal", **LAME)
    game.do("give_clue", who="Ada", clue="salvage")
    game.do("share", text="The lame man bought something.")
    next_case(game)
    returning = row(game, "Mr Vane")
    assert (returning.maybe.name, returning.maybe.case, row(game, "Ida Pike").maybe) == (
        "Ezra Vane",
        "The Lock-Keeper",
        None,
    )
    before = game.sent("Ada")
    game.do("match_entry", entry=returning.id, same_as=returning.maybe.id)
    assert game.sent("Ada") == before
    vane = row(game, "Ezra Vane")
    assert (vane.written, vane.alias, vane.in_this_case, vane.met) == (
        ["Mr Vane"],
        "the lame man",
        True,
        False,
    )
    now, then = entry_view(game.table.state, "Mr Vane").history
    assert [each.title for each in now.appearances] == ["The Gate"]
    assert [(each.title, each.played) for each in then.appearances] == [
        ("The Cottage", False),
        ("The Boatyard", True),
    ]
    assert [each.shared for each in then.learned] == [True, False]
    game.do("reveal", **LAME)
    state, ada = game.table.state, viewer_at(game.seat("Ada"))
    assert [
        (each.case, each.learned) for each in known_history(state, ada, known_entries(state, ada)[0])
    ] == [
        ("Case 1", ["The lame man bought something."]),
        ("Case 2", []),
    ]


def test_a_returning_name_can_be_someone_else_and_a_removed_entry_stays_out(game):
    next_case(game)
    game.do("match_entry", entry="Mr Vane")
    assert row(game, "Mr Vane").maybe is None
    game.do("reveal", entry="Ida Pike")
    game.do("remove_entry", entry="Ida Pike")
    assert names(game, "Ada") == []
    assert "Ida Pike" not in [each.name for each in book_rows(game.table.state)]
    game.do("add_entry", kind="person", name="Ida Pike")
    assert row(game, "Ida Pike").written == ["Ida Pike"]


def test_making_two_entries_one_tells_the_players_nothing(game):
    game.do("add_entry", kind="person", name="Mr Grey", description="Wears spats.", notes="A false name.")
    game.do("reveal", entry="Mr Grey")
    before = game.sent("Ada")
    game.do("match_entry", entry="Mr Grey", same_as="Ezra Vane")
    assert game.sent("Ada") == before
    assert entry_view(game.table.state, "Ezra Vane").notes == "A false name."


def test_search_covers_past_cases_jottings_and_aliases(game):
    game.do("jot", text="Promised her a train fare.")
    game.do("reveal", **LAME)
    next_case(game)
    found = {
        words: [hit.where for hit in search(game.table.state, words)]
        for words in ("SÁLVAGE rights", "fare", "lame", "")
    }
    assert found == {
        "SÁLVAGE rights": ["The Lock-Keeper · The Boatyard"],
        "fare": ["The Lock-Keeper · your note"],
        "lame": ["The book"],
        "": [],
    }


def test_a_person_fights_under_their_alias_and_keeps_their_figures_for_the_next_case(game):
    game.do("reveal", **LAME)
    figures = {"abilities": {"Health": 7, "Scuffling": 5}}
    game.do("add_foe", name="the lame man", entry="Ezra Vane", **figures)
    game.do("start_fight")
    game.do("edit_character", who="the lame man", abilities={"Scuffling": 9})
    game.do("damage", who="the lame man", points=3)
    assert ("Vane" in game.sent("Ada"), game.view("Ada")["foes"][0]["name"]) == (False, "the lame man")
    next_case(game)
    game.do("add_foe", name="the lame man", entry="Ezra Vane")
    assert game["the lame man"].pools == {"Health": 7, "Scuffling": 9}


@pytest.mark.parametrize("readied_first", [True, False])
@pytest.mark.parametrize(
    ("count", "called"), [(1, ["The lame man"]), (2, ["The lame man 1", "The lame man 2"])]
)
def test_a_foe_takes_the_alias_whichever_came_first(game, readied_first, count, called):
    foe = {"name": "Ezra Vane", "abilities": {"Athletics": 4}, "description": "Vane limps.", "count": count}
    steps = [("reveal", LAME), ("add_foe", foe)]
    for command, fields in reversed(steps) if readied_first else steps:
        game.do(command, ask=True, **fields)
    game.do("chase", runners=called, pursuers=["Ada"], ability="Athletics", ask=True)
    assert [each["name"] for each in game.view("Ada")["foes"]] == called
    assert "Vane" not in game.sent("Ada")
    assert [each.notes for each in game.table.state.foes] == ["Vane limps."] * count


def test_a_foe_takes_the_alias_of_someone_from_an_earlier_case(game):
    game.do("reveal", **LAME)
    next_case(game)
    game.do("add_foe", name="Mr Vane", abilities={"Health": 4}, ask=True)
    game.do("add_foe", name="The lame man", abilities={"Health": 4}, ask=True)
    game.do("match_entry", entry="Mr Vane", same_as="Ezra Vane", ask=True)
    assert [each.name for each in game.table.state.foes] == ["The lame man 2", "The lame man"]


def test_a_script_keeps_the_name_that_it_gave_a_foe_and_is_warned(game):
    game.do("add_foe", name="Ezra Vane", abilities={"Health": 4})
    assert "would see this name" in str(game.do("reveal", **LAME))
    assert [each.name for each in game.table.state.foes] == ["Ezra Vane"]


def test_a_live_view_holds_only_the_latest_reveals(game):
    for number in range(LATEST + 5):
        game.do("add_entry", kind="thing", name=f"Key {number}")
        game.do("reveal", entry=f"Key {number}")
    game.do("reveal", entry="Key 0")
    whos_who = game.view("Ada")["whos_who"]
    assert (whos_who["count"], len(whos_who["latest"])) == (LATEST + 5, LATEST)
    assert [each["name"] for each in whos_who["latest"][:2]] == ["Key 0", f"Key {LATEST + 4}"]


def test_an_invented_person_suits_the_ruleset_or_the_date_and_is_new():
    cases = [
        ("mythos", None),
        ("mythos", 2011),
        ("standard", 1890),
        ("space-opera", 1890),
        ("home-made", None),
    ]
    assert [style_for(*case) for case in cases] == ["period", "modern", "period", "future", "modern"]
    for ruleset in bundled_rulesets():
        taken, pick = set(), random.Random(1)
        for _ in range(40):
            person = invent(ruleset, None, taken, pick)
            assert person.name not in taken and person.manner and person.want.startswith("Wants to ")
            assert person.name.split()[0] in styles()[style_for(ruleset, None)].given
            taken.add(person.name)
