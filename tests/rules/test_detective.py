"""One-2-One: choices of cards, the Stability table, spells, training, Sources and the coda."""

from importlib.resources import files

import pytest

from coreclue.campaigns.exports import Stored, export
from coreclue.model.mystery import Mystery
from coreclue.store.log import MemoryLog
from coreclue.table.table import Table, begin
from tests.book.playing import next_case
from tests.sitting import Sitting

NOTES = """# A Case

## The Yard

Scene Type: Introduction

### The Wall

Athletics
**Advance 3+**: {advance}
**Setback 2 or less**: You fall. Gain Problem "Twisted Ankle".

## Sources

### Mrs Pruitt

She is in the pay of the gang.

**Investigative**: Accounting, Law
"""


def detective(advance="You are over.", **ratings):
    game = Sitting("one-2-one", NOTES.format(advance=advance))
    game.do("add_character", name="Dex", abilities={"Athletics": 1, "Stability": 1, "Cool": 1} | ratings)
    return game


def late_edition():
    notes = (files("coreclue.content") / "cases" / "the-late-edition.md").read_text(encoding="utf-8")
    game = Sitting("one-2-one", notes)
    nora = game.table.state.mystery.investigators[0].sheet
    game.do("add_character", name=nora.name, abilities=nora.ratings, cards=nora.starting_cards)
    return game


def hand(game):
    return [card.title for _, card in game["Dex"].hand]


@pytest.mark.parametrize(
    ("words", "choices"),
    [
        ('Gain Edge "Whew" or "Serenity".', ("Whew", "Serenity")),
        ('Gain either Edge 1, "Whew," or Edge 2, "Serenity."', ("Whew", "Serenity")),
        ('Gain "Whew", "On Edge" or "Serenity".', ("Whew", "On Edge", "Serenity")),
        ('Gain your choice of "Whew" and "Serenity".', ("Whew", "Serenity")),
        ('Gain "On Edge", and also "Whew" or "Serenity".', ("Whew", "Serenity")),
        ('Gain "Whew" and "Serenity".', None),
        ('Gain "Whew". You rest for a day or two, and gain "Serenity".', None),
    ],
)
def test_a_choice_of_cards_is_read_from_an_outcome(words, choices):
    assert detective(words).table.state.mystery.challenges[0].choices.get("advance") == choices


def test_the_player_is_asked_which_card_and_a_script_gets_the_first():
    game = detective('Gain "On Edge", and also "Whew" or "Serenity".')
    game.do("challenge", who="Dex", written="The Wall", dice=[6])
    assert hand(game) == ["On Edge", "Whew"]
    game.do("undo")
    game.do("challenge", who="Dex", written="The Wall", ask=True)
    game.do("answer", seat="Dex", who="Dex", roll=True, dice=[6])
    replies = game.view("Dex")["prompts"][0]["replies"]
    assert [reply["label"] for reply in replies] == ["Take Whew", "Take Serenity"]
    assert "it is an Advance" in replies[1]["detail"]
    game.do("answer", seat="Dex", who="Dex", option=2)
    assert hand(game) == ["On Edge", "Serenity"]


@pytest.mark.parametrize(
    ("incident", "marks"),
    [
        ("A creature’s attack", (("mythos",), True)),
        ("A creature, close by", (("mythos",), False)),
        ("Corpses by the dozen", ((), True)),
        ("Menacing magic", ((), False)),
    ],
)
def test_a_row_of_the_stability_table_marks_the_problem(incident, marks):
    game = detective()
    setback = {"gains": {"setback": "Rattled"}, "dice": [1]}
    game.do("challenge", who="Dex", ability="Stability", stakes="Invites doom", incident=incident, **setback)
    ((_, card),) = game["Dex"].hand
    assert (card.tags, card.continuity) == marks


@pytest.mark.parametrize(
    ("magic", "spell", "rolled"), [(2, True, "Magic"), (1, True, "Cool"), (2, False, "Cool")]
)
def test_magic_resists_a_spell_only_if_it_has_more_dice(magic, spell, rolled):
    reply = detective(Magic=magic).do("challenge", who="Dex", ability="Cool", advance=20, spell=spell)
    assert reply["rolls"][0]["ability"] == rolled


def test_one_more_vehicle_is_revealed_in_each_case():
    game = detective(Driving=1)
    reveal = {"seat": "Dex", "who": "Dex", "ability": "Driving"}
    game.do("enter_scene", scene="The Yard")
    game.do("reveal_training", name="a tugboat", **reveal)
    assert "once in this case" in game.refused("reveal_training", name="a tank", **reveal)
    assert "has no Devices" in game.refused("reveal_training", who="Dex", ability="Devices", name="a crane")
    game.do("end_case")
    game.do("reveal_training", name="a tank", **reveal)
    assert game["Dex"].specialities == {"Driving": ("a tugboat", "a tank")}


def test_the_phone_lists_sources_and_nothing_that_the_notes_say_of_them():
    game = detective()
    sources = game.view("Dex")["sheet"]["hand"]["sources"]
    assert [push["label"] for push in sources["Mrs Pruitt"]] == ["Accounting", "Law"]
    assert "gang" not in game.sent("Dex")


def test_a_problem_that_ends_with_the_case_is_in_the_coda_but_cannot_be_kept():
    game = detective()
    for card in ("Broke", "Beaten Black and Blue"):
        game.do("give_card", who="Dex", card=card)
    game.do("end_case", ask=True)
    problems = game.view("Dex")["prompts"][0]["problems"]
    assert [(each["title"], each["optional"]) for each in problems] == [
        ("Broke", False),
        ("Beaten Black and Blue", False),
    ]
    game.do("answer", who="Dex", card="Beaten Black and Blue", keep=["Beaten Black and Blue"])
    assert "left with Beaten Black and Blue" in game.sent("Dex")
    assert hand(game) == ["Broke"]


def test_such_a_problem_alone_is_no_triumph_and_needs_no_prompt():
    game = detective()
    game.do("give_card", who="Dex", card="Snipered")
    game.do("end_case")
    assert (game.waiting(), hand(game)) == ([], [])
    assert "left with Snipered" in game.sent("Dex")


@pytest.mark.parametrize("won_at", ["The Burnt Stair", "The Cough Drop", "Past the Time Clock"])
def test_each_early_edge_of_the_late_edition_can_be_spent_in_its_last_fight(won_at):
    game = late_edition()
    game.do("challenge", who="Nora Quade", written=won_at, dice=[6, 6])
    (edge,) = [card.title for _, card in game["Nora Quade"].hand if card.deck == "edge"]
    reply = game.do("challenge", who="Nora Quade", written="The Man with the Cans", edge=edge, dice=[5, 4, 4])
    assert reply["outcome"]["result"] == "advance"


def test_its_last_edge_counters_a_problem_before_the_coda():
    game = late_edition()
    game.do("give_card", who="Nora Quade", card="A Lungful of Pier Nine")
    game.do("challenge", who="Nora Quade", written="The Man with the Cans", dice=[6, 6])
    game.do("use_card", who="Nora Quade", card="Tidied Up")
    game.do("answer", who="Nora Quade", option=2)
    assert [card.title for _, card in game["Nora Quade"].hand] == ["Anything for the Story"]


def test_sources_stay_with_the_detective_until_a_case_lists_its_own():
    second = """# Next

## The Bank

Scene Type: Introduction

- **Accounting** (Core, "The Vault"): The books are false.

## The Vault

Scene Type: Conclusion
"""
    game = detective()
    next_case(game, second)
    case = game.view()["case"]
    assert list(game.view("Dex")["sheet"]["hand"]["sources"]) == ["Mrs Pruitt"]
    assert [finder["through"] for each in case["finders"].values() for finder in each] == ["Mrs Pruitt"]
    assert case["outlook"]["verdict"] == "solvable"
    game.do("push", who="Dex", ability="Law")
    next_case(game, second + "\n## Sources\n\n- Dr Okoro: Biology, Medicine\n")
    assert list(game.view("Dex")["sheet"]["hand"]["sources"]) == ["Dr Okoro"]
    assert game.view()["case"]["outlook"]["verdict"] == "blocked"


def test_sources_follow_the_detective_into_a_new_campaign_and_a_roster_says_that_it_lacks_them():
    game = detective()
    for _ in range(2):
        begin(log := MemoryLog(), game.table.state.ruleset, Mystery("Another"), earlier=game.table.state)
        game.table = Table(log)
        assert list(game.view("Dex")["sheet"]["hand"]["sources"]) == ["Mrs Pruitt"]
    game.do("push", who="Dex", ability="Law")
    assert "pay of the gang" not in game.sent("Dex")
    assert "Sources are not in this file" in export(Stored(None, "", game.table), "roster").warnings[0]


def test_a_written_challenge_shows_how_it_last_came_out():
    game = detective()

    def shown():
        return list(game.view()["case"]["outcomes"].values())

    assert shown() == []
    game.do("challenge", who="Dex", written="The Wall", dice=[6])
    assert shown() == ["advance"]
    game.do("challenge", who="Dex", written="The Wall", dice=[1])
    assert shown() == ["setback"]
    game.do("undo")
    assert shown() == ["advance"]


def test_a_source_is_asked_by_the_detective_who_is_still_in_the_story():
    game = Sitting(
        "one-2-one",
        NOTES.format(advance="").replace("### The Wall", "- **Law**: It is void.\n\n### The Wall"),
    )
    for name in ("Dex", "Viv"):
        game.do("add_character", name=name, abilities={"Cool": 1})
    game.do("set_condition", who="Dex", condition="dead")
    ((finder,),) = game.view()["case"]["finders"].values()
    assert (finder["name"], finder["through"]) == ("Viv", "Mrs Pruitt")
