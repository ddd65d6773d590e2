"""Links that prose and diagrams make, and the scenes and ending of notes that mark neither."""

import pytest

from tests.mystery.notes import accepted, alarms, at_the_yard, checked, found, read, titles

CASE = """## 1. The Hall

{}

## 2. The Old Pawn Shop

Mr. Abel Finch keeps it. Finch is deaf. Law shows that it is stolen, so they go on to scene 3.

## 3. Tea with the Canon

History shows that he is new. Go to scene 4.

## 4. The Showdown
"""


def onward(body):
    mystery = read(CASE.format(body))
    return titles(mystery, mystery.scenes[0].leads_to)


@pytest.mark.parametrize(
    "written",
    [
        "Notice finds a ticket, which sends them to the Old Pawn Shop.",
        "Notice finds a ticket. This takes them to the pawn shop.",
        "They can then head to the shop.",
        "Notice finds a ticket. Next scene: The Old Pawn Shop",
        "Notice finds a ticket (scene 2).",
        "Notice finds a ticket, and they should question Finch.",
        "Lead-Outs: Pawn Shop",
        "Leads: Ask at his lodgings (Scene 2).",
        "*Introduction. Leads to scene 2.*",
        "```mermaid\ngraph TD\n  A[The Hall] --> C{a ticket} -->|core| B[2. The Old Pawn Shop]\n```",
        "The Hall → The Old Pawn Shop",
    ],
)
def test_a_link_is_read_however_it_is_worded(written):
    assert onward(written) == ["The Old Pawn Shop"]


@pytest.mark.parametrize(
    "written",
    ["Use the thugs from scene 3.", "They need not visit the Canon.", "If they go to the Canon, he is out."],
)
def test_a_scene_that_is_only_referred_to_is_no_link(written):
    assert onward(f"Go to scene 2. {written}") == ["The Old Pawn Shop"]


def test_lead_lines_are_the_whole_account_of_a_scenes_links():
    mystery = at_the_yard("Lead-Outs: The Ferry\n\nLaw (core) finds a ticket that sends them to The Mill.")
    assert titles(mystery, mystery.scenes[0].leads_to) == ["The Ferry"]


def test_a_spend_that_names_a_scene_does_not_close_the_way_to_it():
    mystery = read(CASE.format("Go to scene 2. A 1-point Law spend also sends them to the Old Pawn Shop."))
    assert checked(mystery).verdict == "solvable"


def test_a_points_to_column_may_say_what_a_clue_means():
    mystery = at_the_yard(
        "| Ability | Clue | Points to |\n|-|-|-|\n| Law (Core) | Two inks. | The will is forged |"
    )
    assert mystery.doubts == ()


def test_an_ending_that_nothing_leads_to_is_a_warning_with_the_link_to_add():
    mystery = read("## Hall\nLead-Outs: Study\n## Study\nDust.\n## Crypt\nThe finale. He is waiting.")
    report = checked(mystery)
    (warning,) = found(report, "unreachable-scene")
    assert (report.verdict, warning.severity, mystery.scenes[2].types) == (
        "unknown",
        "warning",
        ("conclusion",),
    )
    assert checked(accepted(mystery, warning)).verdict == "solvable"


def test_a_preface_and_an_afterword_are_no_part_of_a_numbered_story():
    scenes = "".join(
        f"## {n}. Room {n}\nLaw shows that it is locked. Go to scene {n + 1}.\n" for n in range(1, 5)
    )
    mystery = read(f"# Case\n## Welcome\nBring Law.\n{scenes}## 5. Attic\nHe waits.\n## Thanks\nTo all.")
    assert titles(mystery) == ["Room 1", "Room 2", "Room 3", "Room 4", "Attic"]
    assert (checked(mystery).verdict, alarms(checked(mystery))) == ("solvable", [])


def test_in_pasted_text_a_heading_between_typed_scenes_belongs_to_the_one_above():
    scenes = [f"## Room {n}\nScene Type: Core\n" for n in range(5)]
    scenes[1] += "## The Desk\nLaw shows that it is locked.\n"
    mystery = read("".join(scenes))
    assert (len(mystery.scenes), titles(mystery, (mystery.clues[0].scene,))) == (5, ["Room 1"])


def test_a_revelation_list_places_its_clues_or_only_sums_up_those_of_the_scenes():
    listed = (
        "## Revelations\n1. The fire was set\n   - A candle stub (The Ferry)\n   - Law: the deed (The Yard)"
    )
    mystery = at_the_yard("- Law: The deed is forged.", listed)
    assert [(titles(mystery, (c.scene,)), c.text, len(c.reveals)) for c in mystery.clues] == [
        (["The Yard"], "The deed is forged.", 1),
        (["The Ferry"], "A candle stub", 1),
    ]


def test_scenes_know_their_printed_pages():
    mystery = read(
        "<!-- from book.pdf -->\n<!-- page 14 -->\n## Hall\nCold.\n\n<!-- page 15 -->\n\nWet.\n## Study"
    )
    assert (mystery.printed, [scene.page for scene in mystery.scenes]) == ("book.pdf", [14, 15])
    assert len(mystery.scenes[0].notes) == 2


def test_a_chokepoint_that_the_builder_does_not_offer_is_a_warning_before_anyone_builds():
    notes = "## Hall (Intro)\n- {} (Core): It leads to the Study.\n## Study (Finale)"
    warned = [
        bool(found(checked(read(notes.format(a))), "ability-not-offered")) for a in ("Timecraft", "Law")
    ]
    assert warned == [True, False]
