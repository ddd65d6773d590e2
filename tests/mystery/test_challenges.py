"""One-2-One notes: Challenges, Edges and Problems, Sources and Antagonist Reactions."""

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.mystery.annotate import readings
from coreclue.mystery.check.report import check
from coreclue.mystery.reload.match import match
from tests.mystery.notes import at_the_yard, found, read, titles, words

SOLO = load_ruleset("one-2-one")
BANDS = 'Advance 8+: Over. Gain Edge 3, "Cat Burglar."\nHold 4-7: Stuck.\nSetback 3 or less: Down. Gain Problem "Shiner".'
PLAIN = f'The Wall\nAthletics\n{BANDS}\nExtra Problem: Problem 7, "Torn Clothing"'
BOLD = (
    "**Advance 8+:** Over. Gain **Cat Burglar**.\n\n**Hold 4–7:** Stuck.\n\n"
    "**Setback 3 or less**: Down. Gain Problem Shiner.\n\n**Extra Problem**: Torn Clothing"
)


def solo(body, rest=""):
    return at_the_yard(body, rest, "one-2-one")


def codes(mystery):
    return [doubt.code for doubt in mystery.doubts]


@pytest.mark.parametrize(
    "written",
    [
        PLAIN,
        PLAIN.replace("\n", "\n\n"),
        "### " + PLAIN,
        "## " + PLAIN,
        "> " + PLAIN.replace("\n", "\n> "),
        PLAIN.replace("Gain Edge 3", "Gain\nEdge 3").replace("Down. ", "Down.\n"),
        f"**The Wall**\n\n*Athletics*\n\n{BOLD}",
        f"### Challenge: The Wall (Athletics)\n\n{BOLD}",
        "**The Wall** – Athletics\n\n- " + BOLD.replace("\n\n", "\n- "),
    ],
)
def test_a_challenge_is_read_however_it_is_laid_out(written):
    mystery = solo(f"It is raining.\n\n{written}")
    (wall,) = mystery.challenges
    assert (wall.name, wall.ability, wall.advance, wall.hold) == ("The Wall", "Athletics", 8, 4)
    assert wall.gains == {"advance": ("Cat Burglar",), "setback": ("Shiner",)}
    assert (wall.outcomes["hold"], wall.extra_problem) == ("Stuck.", "Torn Clothing")
    assert (titles(mystery, (wall.scene,)), len(mystery.scenes)) == (["The Yard"], 3)
    assert (words(mystery.scenes[0].notes), mystery.foes, mystery.doubts) == ("It is raining.", (), ())


def test_pasted_challenges_keep_the_prose_and_clues_around_them():
    second = PLAIN.replace("The Wall\nAthletics", "The Dog\nCool")
    mystery = solo(f"It is raining.\n{PLAIN}\n{second}\nThe rain stops.\n- **Law**: The lease is forged.")
    assert [(c.name, c.ability, c.line) for c in mystery.challenges] == [
        ("The Wall", "Athletics", 4),
        ("The Dog", "Cool", 10),
    ]
    assert words(mystery.scenes[0].notes).split() == ["It", "is", "raining.", "The", "rain", "stops."]
    assert [clue.text for clue in mystery.clues] == ["The lease is forged."]


def test_a_challenge_may_have_a_penalty_and_edges_to_spend():
    (wall,) = solo(
        f"The Wall\nAthletics\nPenalty: −2 if it is dark\n{BANDS}\nEdges: Whew, Born Lucky"
    ).challenges
    assert (wall.modifier, wall.modifier_if, wall.edges) == (-2, "it is dark", ("Whew", "Born Lucky"))


def test_a_card_that_an_outcome_spends_or_asks_about_is_not_gained():
    advance = 'Advance 4+: Discard Problem "Shiner" and gain "Whew". If you have "Jumpy", you yelp "Help".'
    mystery = solo(f"The Wall\nAthletics\n{advance}")
    assert (mystery.challenges[0].gains, mystery.doubts) == ({"advance": ("Whew",)}, ())


def test_a_sentence_that_starts_with_hold_or_advance_is_prose():
    mystery = solo("Advance 3 paces and the floor creaks.\n\nHold 2 of the doors shut.")
    assert (mystery.challenges, len(mystery.scenes[0].notes)) == ((), 2)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("4-7", "4-6", "a total of 7 has no outcome"),
        ("3 or less", "5 or less", "a total of 4 to 5 is both Setback and Hold"),
        ("Hold 4-7: Stuck.\n", "", "a total of 4 to 7 has no outcome"),
        ("4-7", "7-4", "runs backward"),
    ],
)
def test_a_gap_or_overlap_between_bands_is_found(old, new, said):
    (finding,) = found(check(solo(PLAIN.replace(old, new)), SOLO), "band-gap")
    assert said in finding.message


def test_an_unknown_card_or_ability_is_asked_about_and_left_out():
    mystery = solo(PLAIN.replace("Shiner", "Shinner").replace("Athletics", "Athletcs"))
    ability, card = mystery.doubts
    assert 'Did you mean "Athletics"?' in ability.message
    assert (card.code, card.line, 'Did you mean "Shiner"?' in card.message) == ("unknown-card", 7, True)
    assert (mystery.challenges[0].ability, list(mystery.challenges[0].gains)) == ("", ["advance"])


@pytest.mark.parametrize(
    "written",
    [
        "## Problem: Wet Feet\n\nContinuity\n\nYou squelch.",
        "### Problem 4, “Wet Feet” (Continuity)\nYou squelch.",
        "## Problems\n\n### Wet Feet\n*Continuity.* You squelch.",
        "**Problem: Wet Feet**\nContinuity\nYou squelch.",
        "**Problem: Wet Feet**\n\nYou squelch. Continuity.",
    ],
)
def test_her_own_problem_may_be_written_in_prose(written):
    mystery = solo(PLAIN.replace("Shiner", "Wet Feet"), written)
    card = mystery.deck.cards["problem: Wet Feet"]
    assert (card.story, card.continuity, len(mystery.scenes), mystery.doubts) == ("You squelch.", True, 3, ())
    assert mystery.challenges[0].gains["setback"] == ("Wet Feet",)
    assert "Problem · Wet Feet" in [reading.text for reading in readings(mystery)]


def test_what_she_marks_as_secret_stays_off_a_card_and_in_her_notes():
    mystery = solo(
        "### Edge: A Key\n\nIt is brass.\n\nGM: It opens the crypt.\n\nProblem: the door is stuck."
    )
    assert [card.story for card in mystery.deck.cards.values()] == ["It is brass."]
    assert "It opens the crypt" in words(mystery.scenes[0].notes)


def test_a_detective_needs_no_numbers_and_starts_with_the_cards_that_exist():
    sheet = "**Investigative**: Law, Cop Talk\n**General**: Cool 2\n**Problems**: Fight, Not Flight, Lonly"
    mystery = solo("", f"## Investigators\n\n### Nora\n\nTall.\n\n{sheet}")
    nora = mystery.investigators[0].sheet
    assert (nora.ratings, nora.description) == ({"Law": 1, "Cop Talk": 1, "Cool": 2}, "Tall.")
    assert (nora.starting_cards, codes(mystery)) == (("Fight, Not Flight",), ["unknown-card"])


@pytest.mark.parametrize(
    "written",
    [
        "### Dr Okoro\n\nThe coroner.\n\n**Investigative**: Biology, Flattery",
        "### Dr Okoro\n\nThe coroner.\n\nBiology, Flattery",
        "- **Dr Okoro** (the coroner): Biology and Flattery",
    ],
)
def test_a_source_lends_every_ability_but_an_interpersonal_one(written):
    def report(ability):
        mystery = solo(f'- **{ability}** (Core, "The Mill"): Flour.', f"## Sources\n\n{written}")
        (source,) = mystery.sources
        assert (source.sheet.name, len(mystery.scenes), len(mystery.clues)) == ("Dr Okoro", 3, 1)
        assert "coroner" in source.sheet.description + source.sheet.notes
        return check(mystery, SOLO, [Sheet("Nora", {"Law": 1})])

    assert report("Biology").verdict == "solvable"
    errors = [finding.code for finding in report("Flattery").findings if finding.severity == "error"]
    assert errors == ["interpersonal-clue-unobtainable"]


def test_with_no_party_interpersonal_clues_are_checked_against_her_own_detective():
    mystery = solo("- **Flattery**: Flour.", "## Investigators\n\n### Nora\n\nInvestigative: Law")
    assert len(found(check(mystery, SOLO), "interpersonal-clue-unobtainable")) == 1


def test_a_list_of_books_called_sources_stays_in_her_notes():
    mystery = solo("", "## Sources\n\n- A history of milling.")
    assert (mystery.sources, "milling" in words(mystery.background)) == ((), True)


@pytest.mark.parametrize(
    "written",
    [
        "| Trigger | Reaction | Advance | Setback |\n|-|-|-|-|\n"
        '| She is seen | A car follows. Driving | 4+: Gone. | 3 or less: Gain "Jumpy". |\n| She rests | Rain. | | |',
        '- **She is seen**: A car follows. Driving\n  - Advance 4+: Gone.\n  - Setback 3 or less: Gain "Jumpy".\n'
        "- She rests → Rain.",
        '- Trigger: She is seen. Reaction: A car follows. Driving Advance 4+: Gone. Setback 3 or less: Gain "Jumpy".\n'
        "- She rests: Rain.",
    ],
)
def test_antagonist_reactions_are_read_from_a_table_or_a_list(written):
    mystery = solo("", f"## Antagonist Reactions\n\n{written}")
    (car,) = mystery.challenges
    assert [(r.trigger, r.text, r.challenge) for r in mystery.reactions] == [
        ("She is seen", "A car follows. Driving", car.id),
        ("She rests", "Rain.", ""),
    ]
    assert (car.ability, car.advance, car.hold, car.gains) == ("Driving", 4, None, {"setback": ("Jumpy",)})
    assert (len(mystery.scenes), mystery.doubts) == (3, ())


def test_a_reload_keeps_challenges_in_their_scenes_and_reactions_on_their_challenges():
    text = f"## Dock (Intro)\n\nGulls stand about on the wet stones.\n\n{PLAIN}\n\n## Mill (Conclusion)\n\n## Reactions\n\n- She runs: The Wall."
    old = read(text, "one-2-one")
    new = match(old, read(text.replace("Dock", "Quay").replace("Wall", "Fence"), "one-2-one"), ()).mystery
    assert (new.challenges[0].id, new.challenges[0].scene) == (old.challenges[0].id, old.scenes[0].id)
    assert (new.reactions[0].id, new.reactions[0].challenge) == (old.reactions[0].id, old.challenges[0].id)


def test_a_challenge_or_clue_after_a_card_is_no_part_of_it():
    mystery = solo(f"### Edge: A Key\n\nIt is brass.\n\n{PLAIN}\n\n- **Law**: The lease is forged.")
    assert [card.story for card in mystery.deck.cards.values()] == ["It is brass."]
    assert (len(mystery.challenges), len(mystery.clues)) == (1, 1)
