import pytest

from coreclue.model.mystery import WrittenTest
from tests.mystery.notes import at_the_yard, one_clue, titles, words


@pytest.mark.parametrize(
    ("written", "abilities", "text"),
    [
        ("Streetwise: they know him.", ["Streetwise"], "they know him."),
        ("- **Geology** shows red clay.", ["Geology"], "Geology shows red clay."),
        ("Geology shows red clay.", ["Geology"], "Geology shows red clay."),
        ("A look with **Geology** helps.", ["Geology"], "A look with Geology helps."),
        ("Mud.[^a]\n\n[^a]: **{ Law / History }**: a deed", ["Law", "History"], "a deed"),
        ("[^a]:\n    **{ Law }**:\n    a deed", ["Law"], "a deed"),
        ("[^a]: **{ Fleeing / Stealth }** for each", ["Fleeing", "Infiltration"], "for each"),
        ("- Law, History, or Charm: a deed", ["Law", "History", "Charm"], "a deed"),
        ("- **library use** – a deed", ["Research"], "a deed"),
        ("- **Research: a hard-\n  wrapped deed", ["Research"], "a hard- wrapped deed"),
        ("- **Research:** a deed", ["Research"], "a deed"),
        ("- Research (at night): a deed", ["Research"], "(at night): a deed"),
        ("- [ ] Salt of the Earth: a deed", ["Salt of the Earth"], "a deed"),
        ("• Law: a deed", ["Law"], "a deed"),
        ("> [!clue] Law: a deed", ["Law"], "a deed"),
        ("- Core Clue (Law): a deed", ["Law"], "a deed"),
        ("- Core clue: a deed (law)", ["Law"], "a deed"),
        ("- ~~Art~~ Law: a deed", ["Law"], "a deed (~~Art~~)"),
        ("- Automatic: a deed", [], "a deed"),
        ("### Clues\n- a deed", [], "a deed"),
        ("**Clues:**\n\n1. a deed", [], "a deed"),
        ("### Core Clue: a deed", [], "a deed"),
        ("- **The deed** (Core): forged", [], "The deed: forged"),
        ("Folklore (Core): a tale", ["Folklore"], "a tale"),
        ("- **Folklore** (Core): a tale", ["Folklore"], "a tale"),
        ("| Ability | Clue |\n|-|-|\n| Law | a deed |", ["Law"], "a deed"),
        ("| a | b |\n|-|-|\n| Law | a deed |", ["Law"], "a deed"),
    ],
)
def test_a_clue_is_read_however_it_is_written(written, abilities, text):
    clue = one_clue(written)
    assert (list(clue.abilities), clue.text) == (abilities, text)


@pytest.mark.parametrize(
    "written",
    [
        "Notice the door.",
        "- Law is slow here, and Charm gets nowhere near it.",
        "History of the mill: long.",
        "- **Old Tom**: the landlord",
        "- **Photographer**: a nosy man",
        "Core samples lie about (core of the reactor).",
        "There is no core clue here.",
        "Chemistry Lab is on the left.",
        "- **Athletics** (Difficulty 4): jump the gap",
        "Spend 2 points of Athletics to keep up.",
        "- ~~Core clue: cut from the story~~",
        "<!-- - Law (Core): an idea -->",
        "%%\nLaw (Core): an idea\n%%",
        "```\nLaw (Core): a sample\n```",
        "> I teach **History** now.",
        "| Ability | Who |\n|-|-|\n| Law | Imogen |",
        'He said ("hello") and left (3 hours).',
    ],
)
def test_ordinary_prose_is_no_clue_and_is_kept(written):
    mystery = at_the_yard(written)
    assert not mystery.clues
    assert mystery.scenes[0].notes


@pytest.mark.parametrize(
    "written",
    [
        "- Law (Core): x",
        "- Law [core]: x",
        "Core Clue: x",
        "He ran **(Core Clue)** off.",
        "### Core clues\n- x",
    ],
)
def test_every_core_tag_is_read(written):
    assert one_clue(written).core


@pytest.mark.parametrize("tag", ["alternate", "pipe", "floating", "leveraged", "restricted", "timed"])
def test_every_other_tag_is_read(tag):
    assert one_clue(f"- Law ({tag.title()}): a deed").tags == (tag,)


def test_a_passive_clue_is_inconspicuous():
    assert one_clue("- Passive: it is cold").tags == ("inconspicuous",)


@pytest.mark.parametrize(
    ("written", "minutes"),
    [("(Timed, 3 hours): x", 180), ("(timed: 2 days): x", 2880), ("(Timed): x, in 20 minutes", 20)],
)
def test_a_timed_clue_has_its_delay(written, minutes):
    assert one_clue(f"- Chemistry {written}").delay == minutes


def test_and_means_both_abilities_and_or_means_either():
    assert one_clue("- Law and Charm: x").all_abilities
    assert not one_clue("- Law / Charm: x").all_abilities


@pytest.mark.parametrize(
    ("written", "ability", "cost"),
    [
        ("- Law, 2-point spend: x", "Law", 2),
        ("- Law 1 pt: x", "Law", 1),
        ("- Law (0-point): x", "Law", 0),
        ("- Law (2): x", "Law", 2),
        ("He sells it (Bargain 1).", "Negotiation", 1),
        ("With a Flattery Push she sings.", "Flattery", 1),
        ("He talks (Reassurance spend).", "Reassurance", 1),
        ("A two-point Flattery spend gets tea.", "Flattery", 2),
        ("They can spend 2 points of Law to stay.", "Law", 2),
        ("| Ability | Cost | Clue |\n|-|-|-|\n| Law | 2 | a deed |", "Law", 2),
    ],
)
def test_every_cost_is_read(written, ability, cost):
    clue = one_clue(written)
    assert (clue.abilities, clue.cost) == ((ability,), cost)


def test_a_spend_offered_after_a_core_clue_does_not_price_it():
    free, extra = at_the_yard("- Law (Core): It is forged. A 1-point spend says by whom.").clues
    assert (free.core, free.cost, extra.core, extra.cost, extra.abilities) == (True, 0, False, 1, ("Law",))


def test_bullets_under_an_ability_are_its_clues():
    clues = at_the_yard("- Law (Core):\n  - a deed\n  - 1-point spend: a will").clues
    assert [(c.abilities, c.core, c.cost, c.text) for c in clues] == [
        (("Law",), True, 0, "a deed"),
        (("Law",), False, 1, "a will"),
    ]


def test_clues_on_lines_with_no_gap_between_are_separate():
    clues = at_the_yard("Mud.\nLaw: a deed\nHistory: a war\nstub (core) -> Ferry\nkey (core) -> Mill").clues
    assert [(clue.line, clue.text) for clue in clues][:2] == [(4, "a deed"), (5, "a war")]
    assert [(clue.line, clue.text) for clue in clues][2:] == [(6, "stub"), (7, "key")]


@pytest.mark.parametrize(
    "written",
    [
        '- Law (Core, "The Mill"): x',
        "- Law (Core, “the mill”): x",
        "- Law (Core, The Mill): x",
        "- Law (Core → Mill): x",
        "- Law: x → The Mill",
        "- Law: x -> Scene 3",
        "- Law: x -> 3",
        "- Law: x. Leads to the mill, eventually.",
        "- Law: x → [[The Mill]]",
        "- Law: x → [there](#the-mill)",
        "- Law: x\n  - → The Mill",
        "| Clue | Points to |\n|-|-|\n| a deed | [[The Mill|there]] |",
    ],
)
def test_every_destination_is_read(written):
    mystery = at_the_yard(written)
    assert titles(mystery, mystery.clues[0].leads_to) == ["The Mill"]
    assert titles(mystery, mystery.scenes[0].leads_to) == ["The Mill"]
    assert not mystery.doubts


def test_a_phrase_that_names_no_scene_is_not_a_broken_link():
    mystery = at_the_yard(
        "- Law (Core): this leads to a fight\n- Law: boots -> he was there\n\nA path leads to it."
    )
    assert (mystery.scenes[0].leads_to, mystery.doubts) == ((), ())


@pytest.mark.parametrize(
    ("written", "test"),
    [
        ("Difficulty 5 Stealth test", WrittenTest("Infiltration", 5)),
        ("Burglary Difficulty 3", WrittenTest("Burglary", 3)),
        ("(Athletics, Difficulty 4)", WrittenTest("Athletics", 4)),
        ("Athletics test (Difficulty 4)", WrittenTest("Athletics", 4)),
        ("roll Driving to stop against a difficulty of 3", WrittenTest("Driving", 3)),
        ("4-point Stability test", WrittenTest("Stability", loss=4)),
        ("3-point, Difficulty 5 Stability test", WrittenTest("Stability", 5, 3)),
        ("Stability test (Difficulty 5, loss 3)", WrittenTest("Stability", 5, 3)),
        ("Sense Trouble test", WrittenTest("Sense Trouble")),
        ("Difficulty 4 Climbing test", WrittenTest("Climbing", 4)),
        ("Athletics contest", WrittenTest("Athletics", contest=True)),
        ("contest of Driving", WrittenTest("Driving", contest=True)),
        ("Sanity check of 3", WrittenTest("Sanity")),
    ],
)
def test_every_test_is_a_live_link(written, test):
    (block,) = at_the_yard(f"It takes a {written} now.").scenes[0].notes
    assert [span.test for span in block.spans if span.test] == [test]
    assert words((block,)) == f"It takes a {written} now."


@pytest.mark.parametrize(
    ("written", "gated"),
    [
        ("- Law (Core, Burglary Difficulty 4): a deed", True),
        ("- (Core) A Difficulty 4 Burglary test opens the safe.", True),
        ("- Law (Core): If they pass a Difficulty 4 Burglary test, a deed.", True),
        ("- **Burglary** (Core): it opens against a difficulty of 3", True),
        ("- The safe is Burglary Difficulty 4:\n  - (Core) a deed", True),
        ("- Pathology (Core): Bites. Seeing them is a 3-point Stability test.", False),
        ("- Law (Core): A deed. Leaving takes a Difficulty 4 Athletics test.", False),
    ],
)
def test_only_a_test_that_stands_before_a_clue_gates_it(written, gated):
    assert bool(one_clue(written).test) is gated


def test_a_clue_points_to_a_revelation_by_name_number_or_words():
    clues = "- Law: a (reveals: niece)\n- Law: b → R1\n- Law: c -> The niece did it"
    mystery = at_the_yard(clues, "## Revelations\n- The niece did it {#niece}")
    assert [clue.reveals for clue in mystery.clues] == [(mystery.revelations[0].id,)] * 3


def test_a_clue_keeps_its_id_when_others_are_added_and_twins_differ():
    before, after = at_the_yard("- Law: a deed"), at_the_yard("- Law: a will\n- Law: a deed\n- Law: a deed")
    assert before.clues[0].id == after.clues[1].id != after.clues[2].id
