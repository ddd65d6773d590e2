"""Notes as different GMs write them."""

from itertools import pairwise

import pytest

from coreclue.model.mystery import WrittenTest
from coreclue.mystery.load import load_mystery
from tests.mystery.notes import FIXTURES, RULES, at_the_yard, checked, found, one_clue, read, titles, words


@pytest.mark.parametrize(
    "body",
    [
        "- Law: a deed. Go to scene 3.",
        "When they are done here: Proceed to The Mill.",
        "From: Node C\nTo: The Mill",
        '- Use Intimidation on the porter (core clue, to "The Mill")',
    ],
)
def test_an_instruction_to_go_on_is_a_link(body):
    mystery = at_the_yard(body)
    assert titles(mystery, mystery.scenes[0].leads_to) == ["The Mill"]


@pytest.mark.parametrize(
    "body", ["If they go to the mill, it is shut.", "To: Mr Smith\nPay up.", "Go to bed."]
)
def test_other_talk_of_going_is_neither_a_link_nor_a_fault(body):
    mystery = at_the_yard(body)
    assert (mystery.scenes[0].leads_to, found(checked(mystery), "unknown-scene")) == ((), [])


@pytest.mark.parametrize("bracket", ["Diff 4, 3 pts", "Difficulty 4; loss 3", "3-point loss, Difficulty 4"])
def test_a_loss_beside_its_difficulty_is_not_the_price_of_a_clue(bracket):
    mystery = at_the_yard(f"- Stability test ({bracket}) on seeing the body")
    tests = [span.test for block in mystery.scenes[0].notes for span in block.spans if span.test]
    assert (mystery.clues, tests) == ((), [WrittenTest("Stability", 4, 3)])


@pytest.mark.parametrize(
    "body",
    [
        "> [!clue] Research (core)\n> The deed is forged.",
        "> [!clue]\n> Research (core): The deed is forged.",
        "> [!clue] Research (core)\n> - The deed is forged.",
    ],
)
def test_the_body_of_a_clue_callout_is_the_clue_and_no_handout(body):
    clue = one_clue(body)
    assert (clue.abilities, clue.core, clue.text) == (("Research",), True, "The deed is forged.")
    assert at_the_yard(body).handouts == ()


def test_a_foe_in_the_notes_has_its_modifiers_and_pattern():
    block = (
        "**Tall Man**\nAthletics 8, Health 12\nAlertness +2, Stealth −1\nAttack Pattern: +2/+0\nAttacks: 2"
    )
    sheet = at_the_yard(block).foes[0].sheet
    assert (sheet.alertness, sheet.stealth, sheet.pattern, sheet.attacks) == (2, -1, (2, 0), 2)
    assert (sheet.ratings, sheet.weapons) == ({"Athletics": 8, "Health": 12}, {})


def test_pasted_text_takes_its_title_from_its_first_line():
    mystery = read("THE LANTERN\n\nTHE WAKE\nScene Type: Introduction\n\nTHE LIGHT\nScene Type: Conclusion\n")
    assert (mystery.title, titles(mystery)) == ("THE LANTERN", ["THE WAKE", "THE LIGHT"])


def test_a_longer_name_for_an_ability_suggests_that_ability():
    (finding,) = found(checked(at_the_yard("- Forensic Pathology (Core): drowned")), "unknown-ability")
    assert 'Did you mean "Pathology"?' in finding.message


def test_a_document_made_with_words_own_styles_keeps_its_title_and_its_punctuation():
    mystery = load_mystery(FIXTURES.parent / "imports" / "wet-ledger.docx", RULES).mystery
    assert (mystery.title, titles(mystery)) == ("The Wet Ledger", ["The Quay", "The Vault"])
    assert mystery.clues[0].text == "The lease is forged; 2*3*4 <b> is_not_markup."
    assert [clue.abilities for clue in mystery.clues] == [
        ("Law",),
        ("History",),
        (),
        (),
        ("Geology",),
        ("Chemistry",),
    ]
    assert "# of guards: 3" in words(mystery.scenes[0].notes)
    assert [(each.text, bool(each.image)) for each in mystery.handouts] == [
        ("Dear Sir, pay up.", False),
        ("", True),
    ]
    assert (mystery.foes[0].sheet.name, checked(mystery).verdict) == ("Warden", "solvable")


def test_a_bracket_between_two_sentences_goes_where_the_notes_usually_put_it():
    habit = "\n\n".join(f"The {thing} is new. (History)" for thing in ("seal", "ribbon", "box", "key"))
    mystery = at_the_yard(f"{habit}\n\nThe ink is new. (Chemistry) The porter reports all visitors.")
    assert (mystery.clues[-1].abilities, mystery.clues[-1].to_share) == (("Chemistry",), "The ink is new.")


def test_a_type_and_both_kinds_of_lead_may_share_one_line():
    mystery = read(
        "## The Yard\n\n*Introduction. Leads to: The Mill.*\n\n## The Mill\n\n*Conclusion. Follows from: The Yard.*"
    )
    assert [scene.types for scene in mystery.scenes] == [("introduction",), ("conclusion",)]
    assert checked(mystery).verdict == "solvable"


@pytest.mark.parametrize(
    "line",
    [
        "Turn to 2 if they follow the deed, or to 3 if they follow the key.",
        "They can visit the cook (2) or the miller (3).",
        "Next: the cook (2) or the miller (3).",
        "This opens scenes 2–3.",
    ],
)
def test_a_bare_number_is_a_link_where_the_scenes_are_numbered(line):
    start, *others = read(f"## 1. Yard\n\n{line}\n\n## 2. Kitchen\n\nWarm.\n\n## 3. Weir\n\nWet.").scenes
    assert set(start.leads_to) == {scene.id for scene in others}


def test_a_preface_and_an_afterword_that_mention_abilities_leave_the_case_solvable():
    names = ("The Yard", "The Kitchen", "The Weir", "The Night Train", "The Last Bell")
    trail = "".join(
        f"## {name}\n\n**Law** (core) shows that the deed is void. They go on to **{onward}**.\n\n"
        for name, onward in pairwise(names)
    )
    town = "## The Town\n\n**History** recalls that it flooded.\n\n"
    end = "## The Last Bell\n\nIt rings.\n\n## When the Dust Settles\n\nThe news is a 3-point Stability test."
    mystery = read(f"# Case\n\n{town}{trail}{end}")
    assert checked(mystery).verdict == "solvable"
    assert [scene.title for scene in mystery.scenes if "conclusion" in scene.types] == ["The Last Bell"]


@pytest.mark.parametrize(
    "legend",
    [
        "★ = core, they always get it. [1pt] or [2pt] = needs a spend.",
        "Clues that they cannot do without say (core) next to them.",
    ],
)
def test_a_legend_of_her_own_signs_is_no_clue(legend):
    assert at_the_yard(legend).clues == ()


def test_scenes_numbered_in_words_are_linked_as_parts():
    mystery = read(
        "## One: The Yard\n\nLaw (core) finds a deed, which is part three.\n\n"
        "## Two: The Ferry\n\nIt is late.\n\n## Three: The Mill\n\nIt burns."
    )
    assert titles(mystery, mystery.scenes[0].leads_to) == ["Three: The Mill"]


def test_each_number_in_a_wordy_lead_line_is_a_scene_unless_it_counts_something():
    scenes = "".join(f"## {n}. Room {'ABCDE'[n - 1]}\n\nLaw: a deed.\n\n" for n in range(2, 6))
    mystery = read(
        f"## 1. Yard\n\nGO: 2, or straight to 5 if they dare. Run 4 first, after 3 hours.\n\n{scenes}"
    )
    assert titles(mystery, mystery.scenes[0].leads_to) == ["Room B", "Room E", "Room D"]


def test_follows_names_the_scene_before_and_not_the_next():
    mystery = read(
        "## Yard\n\nLeads to: Mill\n\n## Mill\n\nFollows: Yard\n\nLeads to: Weir\n\n## Weir\n\nFollows: Mill"
    )
    assert [titles(mystery, scene.leads_to) for scene in mystery.scenes] == [["Mill"], ["Weir"], []]


@pytest.mark.parametrize(
    ("written", "shared"),
    [
        (
            "Art History shows that it is signed D.H. Anyone with Law sees that it is stolen.",
            ["It is signed D.H.", "It is stolen."],
        ),
        (
            "Law shows that the deed names J. A. Marsh as the heir.",
            ["The deed names J. A. Marsh as the heir."],
        ),
        (
            "Try Evidence Collection. The prints go off towards the Mechanics' Institute.",
            ["The prints go off towards the Mechanics' Institute."],
        ),
        (
            "Law shows that the will was forged by the vicar last May. The desk has more:\n\n- Chemistry: the ink is new.",
            ["The will was forged by the vicar last May.", "the ink is new."],
        ),
        (
            "- Photography: one of them is cut out. Pick whoever has been quietest.",
            ["one of them is cut out."],
        ),
        ("- Law: the safe is open. It holds her will (Handout B).", ["the safe is open. It holds her will."]),
        (
            'Geology shows that the clay is from a weir, and so brings them to "The Mill".',
            ["The clay is from a weir."],
        ),
    ],
)
def test_a_clue_ends_where_its_information_does(written, shared):
    assert [clue.to_share for clue in at_the_yard(written).clues] == shared


def test_a_scene_that_opens_with_a_foe_in_its_prose_is_still_a_scene():
    mystery = read(
        "## Yard\n\nLaw (core) finds a deed.\n\n## Nursery\n\nThe door is guarded. Sam Gedge, coachman. "
        "Athletics 6, Health 8, Scuffling 7. Hit Threshold 3.\n\nGeology (core) shows that the clay is wet."
    )
    assert (titles(mystery), [foe.sheet.name for foe in mystery.foes]) == (["Yard", "Nursery"], ["Sam Gedge"])


@pytest.mark.parametrize(
    ("written", "shared", "more"),
    [
        (
            "Law shows that the Colonel thinks his office is bugged. He is right, and his deputy did it.",
            "The Colonel thinks his office is bugged.",
            "He is right, and his deputy did it.",
        ),
        (
            "Law shows that the deed was signed in a hurry. It can be examined in The Mill.",
            "The deed was signed in a hurry.",
            "It can be examined in The Mill.",
        ),
        (
            "With Reassurance she admits that he rang twice that night. She adds that he wept.",
            "He rang twice that night. She adds that he wept.",
            "",
        ),
        ("Intimidation breaks him. He sold the boat.", "Intimidation breaks him. He sold the boat.", ""),
        (
            "Streetwise establishes the agents as people who can be told things. He sold the boat.",
            "Streetwise establishes the agents as people who can be told things. He sold the boat.",
            "",
        ),
        ("- Law: the deed is forged. The vicar signed it.", "the deed is forged. The vicar signed it.", ""),
    ],
)
def test_prose_that_follows_a_clues_information_is_held_back_for_her_to_add(written, shared, more):
    clue = one_clue(written)
    assert (clue.to_share, clue.more) == (shared, more)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("For 2 Law points the agent can also stop the sale.", [("Law", 2)]),
        ("Anyone willing to put 2 points into Reassurance can steady him.", [("Reassurance", 2)]),
        ("Someone with Chemistry may spend 1 to mix a stronger acid.", [("Chemistry", 1)]),
        (
            "The birds are bones, and Pathology, at a cost of 1 point, shows that they starved.",
            [("Pathology", 1)],
        ),
        (
            "It is worth a point of Photography to clean up the picture, which shows a van.",
            [("Photography", 1)],
        ),
        ("A core use of Geology shows that the hill is hollow.", [("Geology", "core")]),
        (
            "- (Core) The body was not his. A call, using Cop Talk, places it in the morgue.",
            [("Cop Talk", "core")],
        ),
        ('- (Core, Flattery) "You must come to my little ball tomorrow."', [("Flattery", "core")]),
        (
            "Law shows that the firm has paid no rent since March. The same ability (core) turns up a lease.",
            [("Law", 0), ("Law", "core")],
        ),
    ],
)
def test_more_ways_to_write_a_price_or_a_core_clue(written, expected):
    clues = at_the_yard(written).clues
    assert [(*clue.abilities, "core" if clue.core else clue.cost) for clue in clues] == expected
    assert all(len(clue.to_share.split()) > 3 for clue in clues)


def test_the_kind_of_an_ability_may_stand_in_brackets():
    (clue,) = at_the_yard(
        "**History (Human)** matches the patch to a privateer.", ruleset="space-opera"
    ).clues
    assert clue.abilities == ("History, Human",)


@pytest.mark.parametrize(
    ("written", "shared"),
    [
        (
            "Reassurance gets the core clue. He is to tow a barge at two. There are six passengers.",
            "He is to tow a barge at two. There are six passengers.",
        ),
        (
            "Given Reassurance, he says that Holroyd drives over every Sunday. He times their hands. He will lie if asked.",
            "He says that Holroyd drives over every Sunday. He times their hands.",
        ),
        (
            "Law (core) proves that the hatch was in order. It was locked from the control room.",
            "The hatch was in order. It was locked from the control room.",
        ),
    ],
)
def test_a_witness_or_a_core_clue_goes_on_until_the_author_turns_to_the_gm(written, shared):
    assert one_clue(written).to_share == shared


def test_headings_with_no_text_that_stand_over_scenes_are_no_scenes():
    days = {"Thursday": ["Ward", "Kitchen", "Shed"], "Friday": ["School", "Study"]}
    notes = "".join(
        f"## {day}\n\n" + "".join(f"### {each}\n\nLaw shows that the deed is forged.\n\n" for each in scenes)
        for day, scenes in days.items()
    )
    assert titles(read(f"# Rain\n\n{notes}")) == ["Ward", "Kitchen", "Shed", "School", "Study"]


def test_scenes_may_be_lettered_and_named_by_their_letters():
    mystery = read(
        "## A. Gallery Nine\n\nLaw (core) finds a deed. The yard is at C.\n\n"
        "## B. Odile's Kitchen\n\nIt belongs to C. J. Marsh.\n\n## C. Jacquet Transport\n\nLaw finds a bill."
    )
    assert [(scene.title, titles(mystery, scene.leads_to)) for scene in mystery.scenes] == [
        ("Gallery Nine", ["Jacquet Transport"]),
        ("Odile's Kitchen", []),
        ("Jacquet Transport", []),
    ]


@pytest.mark.parametrize("label", ["**CORE** Law (she wants her fare)", "Law **(core!)**"])
def test_an_arrow_may_follow_a_remark_on_the_label(label):
    clue = one_clue(f"- {label} → Alma says it all started with the new band")
    assert (clue.abilities, clue.core, clue.to_share) == (
        ("Law",),
        True,
        "Alma says it all started with the new band",
    )


@pytest.mark.parametrize(
    "written",
    [
        "The body puts Stability to the test (potential loss 4).",
        "The faces threaten a loss of 4 Stability to all who fail the test.",
        "The sight carries a potential loss of 4 on a Stability test.",
    ],
)
def test_more_ways_to_write_a_loss(written):
    (block,) = at_the_yard(written).scenes[0].notes
    assert [(span.test.ability, span.test.loss) for span in block.spans if span.test] == [("Stability", 4)]
