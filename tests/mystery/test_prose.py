"""Clues in running prose: where each starts and ends, and what is offered for sharing."""

import pytest

from coreclue.model.mystery import WrittenTest
from tests.mystery.notes import accepted, at_the_yard, checked, found, one_clue


def clues(body, ruleset="standard"):
    """Each clue as its abilities, "core" or its cost, and what is shared."""
    return [
        (" or ".join(clue.abilities), "core" if clue.core else clue.cost, clue.to_share)
        for clue in at_the_yard(body, ruleset=ruleset).clues
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            "She is pale. Reassurance (core) gets her to admit that he rang twice. Chemistry shows that the tea is salt.",
            [("Reassurance", "core", "He rang twice."), ("Chemistry", 0, "The tea is salt.")],
        ),
        (
            "Law proves that the will is forged, and a 1-point spend shows that the vicar did it.",
            [("Law", 0, "The will is forged"), ("Law", 1, "The vicar did it.")],
        ),
        (
            "Geology shows that the mud is red; Botany shows that the leaf is rare.",
            [("Geology", 0, "The mud is red"), ("Botany", 0, "The leaf is rare.")],
        ),
        (
            "He was drowned (Pathology) in water from the well (Chemistry).",
            [("Pathology", 0, "He was drowned"), ("Chemistry", 0, "in water from the well.")],
        ),
        (
            "They need **{ Languages }** to follow his talk, **{ Intimidation / Flattery }** to keep him at it,"
            " and **{ Law }** to see what he is owed.",
            [
                ("Languages", 0, "They need to follow his talk"),
                ("Intimidation or Flattery", 0, "to keep him at it"),
                ("Law", 0, "to see what he is owed."),
            ],
        ),
        ("Mud.[^a]\n\n[^a]: **Law > 2**: the deed is void", [("Law", 0, "the deed is void")]),
        (
            "The ink is new. [Chemistry] The seal is a copy. [History] (Core)",
            [("Chemistry", 0, "The ink is new."), ("History", "core", "The seal is a copy.")],
        ),
        (
            "[Chemistry] The ink is new. [History] The seal is a copy.",
            [("Chemistry", 0, "The ink is new."), ("History", 0, "The seal is a copy.")],
        ),
        (
            "CORE CLUE: With Law they see that it is void. With History they see that it is old.",
            [("Law", "core", "It is void."), ("History", 0, "It is old.")],
        ),
        ("Photography - 1 pt - The print is reversed.", [("Photography", 1, "The print is reversed.")]),
        ("**Spend (1 History):** The ward keeps it in.", [("History", 1, "The ward keeps it in.")]),
        ("Core Clue #2 — The stub is new (Chemistry).", [("Chemistry", "core", "The stub is new.")]),
        ("Law shows that it is void. That's core.", [("Law", "core", "It is void.")]),
        ("Law shows that it is void. This core clue sends them north.", [("Law", "core", "It is void.")]),
        ("Law shows that it is void, and this is the core clue.", [("Law", "core", "It is void.")]),
        ("Law shows that it is void. (The vicar forged it.)", [("Law", 0, "It is void.")]),
        (
            "Law shows that it is void. They can learn the same thing with History.",
            [("Law or History", 0, "It is void.")],
        ),
        (
            "Anyone with Law, or willing to spend a point of History, sees that it is void.",
            [("Law", 0, "Anyone with Law, or willing to use History, sees that it is void.")],
        ),
        (
            "Offered **Reassurance** (core), she says that he left.",
            [("Reassurance", "core", "Offered Reassurance, she says that he left.")],
        ),
        ("Getting in takes Forgery or a Difficulty 4 Stealth test.", []),
        (
            "Flattery gets her to say that he left at ten. This is a core clue.",
            [("Flattery", "core", "He left at ten.")],
        ),
        (
            "Interrogation breaks him. He hid the key in the font.",
            [("Interrogation", 0, "Interrogation breaks him. He hid the key in the font.")],
        ),
        (
            "The boots were worn by a child. So much is evident to Evidence Collection.",
            [
                (
                    "Evidence Collection",
                    0,
                    "The boots were worn by a child. So much is evident to Evidence Collection.",
                )
            ],
        ),
        (
            "Reassurance gets her to admit that she burnt it. Flattery works too.",
            [("Reassurance or Flattery", 0, "She burnt it.")],
        ),
        (
            "If they spend a point of Cop Talk he lends them a car.",
            [("Cop Talk", 1, "He lends them a car.")],
        ),
        (
            "For two points of [Negotiation], he lends them a car.",
            [("Negotiation", 2, "He lends them a car.")],
        ),
        (
            "He crumbles under Intimidation, and gives up two core clues:\n\n- He sold the bell.\n- He saw a boat.",
            [("Intimidation", "core", "He sold the bell."), ("Intimidation", "core", "He saw a boat.")],
        ),
        (
            "### Pathology (core)\n\nHe was drowned.",
            [("Pathology", "core", "He was drowned.")],
        ),
        (
            "Ability Cost What it reveals Geology 0 The sand is local. Law Core The deed is void. Flirting 1 He lends a pass.",
            [
                ("Geology", 0, "The sand is local."),
                ("Law", "core", "The deed is void."),
                ("Flirting", 1, "He lends a pass."),
            ],
        ),
        ("(!) Cop Talk -> the house is taped off", [("Cop Talk", "core", "the house is taped off")]),
        ("Research [2 pts] -> somebody pulled the calls", [("Research", 2, "somebody pulled the calls")]),
        (
            "A GIMME, that's a core clue when I say so.\n\nLaw shows that it is void, GIMME.",
            [("Law", "core", "It is void.")],
        ),
        (
            "The clip has doubled this year (Accounting); for 2 points you see that he is in debt.",
            [
                ("Forensic Accounting", 0, "The clip has doubled this year"),
                ("Forensic Accounting", 2, "He is in debt."),
            ],
        ),
        (
            "Law shows that it is void (core), and Botany shows that the leaf is rare.",
            [("Law", "core", "It is void"), ("Botany", 0, "The leaf is rare.")],
        ),
        ("Anyone with **Cloudcraft** sees that it will rain.", [("Cloudcraft", 0, "It will rain.")]),
        ("**Xenobiology** shows that it is a larva.", [("Xenobiology", 0, "It is a larva.")]),
        ("**Psychoanalysis** shows that he is grieving.", [("Shrink", 0, "He is grieving.")]),
        ("- ==Streetwise==: A lantern was seen.", [("Streetwise", 0, "A lantern was seen.")]),
        ("use cop talk on Bev and she says that he owed money", [("Cop Talk", 0, "He owed money")]),
        ("**Credit Rating** 4 or better shows that he is broke.", [("Credit Rating", 0, "He is broke.")]),
    ],
)
def test_each_clue_has_its_own_ability_price_and_information(written, expected):
    assert clues(written) == expected


@pytest.mark.parametrize(
    "written",
    [
        "She works at the Natural History Museum.",
        "He is Professor of Chemistry, and teaches Geology too.",
        "Intimidation only makes him angry.",
        "He is immune to Flattery.",
        "The map is worth a 3-point dedicated pool of Outdoor Survival.",
        "Anyone who reads it gains 1 point of Cthulhu Mythos.",
        "**Nora Tully** admits nothing.",
        "They may spend 2 points on the Athletics test.",
        "If they are stuck, he blurts out any core clue that they missed.",
        "GM: Chemistry would show that he poisoned her.",
        "> **For the Keeper**\n>\n> - Law (Core): He did it.",
        "### Sidebar: the truth\n\nA 1-point Law spend shows that he did it.",
    ],
)
def test_a_mention_of_an_ability_is_no_clue(written):
    assert clues(written) == []


@pytest.mark.parametrize(
    "rest",
    [
        "Seeing it is a 3-point Stability test.",
        "Give the players the map.",
        "Unknown to her, the vicar did it.",
        "GM: the vicar did it.",
        "This points them to the mill (scene 3).",
        "(Secret: the vicar did it.)",
    ],
)
@pytest.mark.parametrize("clue", ["Law shows that the will is void.", "- Law: The will is void."])
def test_what_is_for_the_gm_is_not_shared(clue, rest):
    assert one_clue(f"{clue} {rest}").to_share == "The will is void."


@pytest.mark.parametrize(
    "written",
    [
        "Whoever passes a Difficulty 4 Athletics test reaches the ledge, where Geology shows fresh scratches on it.",
        "- (Core) A Difficulty 4 Burglary test opens the safe, which holds a map.",
        "Geology shows a soft place (Athletics, Difficulty 5) in the wall.",
    ],
)
def test_a_tests_figures_are_not_shared(written):
    assert not any(character.isdigit() for character in one_clue(written).to_share)


def test_an_admission_follows_a_brief_clue_but_the_truth_behind_a_lie_does_not():
    assert (
        "pulled"
        in one_clue("- Forensic Psychology: She says she hit him. In fact she pulled the punch.").to_share
    )
    assert "killed" not in one_clue("- Bullshit Detector: She is lying. In fact she killed him.").to_share


def test_the_scene_keeps_her_text_in_order_with_each_clue_marked():
    text = "It is cold. Law shows that it is void. Chemistry shows that it is wet."
    mystery = at_the_yard(
        f"> Smoke rises.\n\n{text}\n\n**Thug**\nAthletics 4, Health 6\nHit Threshold 3\n\nRain."
    )
    aloud, paragraph, place, last = mystery.scenes[0].notes
    law, chemistry = (clue.id for clue in mystery.clues)
    assert (aloud.box, aloud.item) == ("aloud", mystery.handouts[0].id)
    assert "".join(span.text for span in paragraph.spans) == text
    assert [(span.clue, span.text) for span in paragraph.spans if span.clue] == [
        (law, "Law shows that it is void."),
        (chemistry, "Chemistry shows that it is wet."),
    ]
    assert (place.kind, place.item, last.spans[0].text) == ("place", mystery.foes[0].id, "Rain.")


@pytest.mark.parametrize(
    ("written", "gated"),
    [
        ("The door is a Difficulty 4 Burglary test. On a success, Law (core) finds a deed.", True),
        ("The door is a Difficulty 4 Burglary test. Law (core) finds a deed.", False),
        ("Law (core) finds a deed, though reading it takes a Difficulty 4 Health test.", False),
        ("After a Difficulty 4 Burglary test, pass or fail, Law (core) finds a deed.", False),
    ],
)
def test_a_test_gates_a_clue_only_when_the_words_say_so(written, gated):
    assert bool(one_clue(written).test) is gated


@pytest.mark.parametrize(
    "clue", ["Inside:\n- **Research** (Core): A map.", "Inside, Research (core) finds a map."]
)
def test_she_is_asked_whether_a_core_clue_in_a_safe_is_behind_its_test(clue):
    mystery = at_the_yard(f"The safe must be cracked with a Difficulty 6 Infiltration test. {clue}")
    (question,) = found(checked(mystery), "clue-behind-test")
    yes, no = (accepted(mystery, question, choice) for choice in (0, 1))
    assert [each.clues[0].test for each in (mystery, yes, no)] == [None, WrittenTest("Infiltration", 6), None]
    assert [found(checked(each), "clue-behind-test") for each in (yes, no)] == [[], []]
    assert {each.clues[0].to_share for each in (mystery, yes, no)} == {mystery.clues[0].to_share}


def test_in_notes_that_bold_every_ability_a_plain_one_is_a_question():
    mystery = at_the_yard("**Law** shows that it is void.\n\n" * 8 + "He is free with Flattery at dinner.")
    (question,) = found(checked(mystery), "ability-in-prose")
    assert (len(mystery.clues), len(accepted(mystery, question).clues)) == (8, 9)


@pytest.mark.parametrize(
    ("written", "tests"),
    [
        ("a Stability test, and failure costs 3 points", [("Stability", None, 3)]),
        ("a six-point Mythos Stability test at Difficulty 5", [("Stability", 5, 6)]),
        ("a 4-point Stability test, at Difficulty 5 if it is dark", [("Stability", None, 4)]),
        ("beating Difficulty 4 with Infiltration", [("Infiltration", 4, None)]),
        ("an Athletics test against a Difficulty of five", [("Athletics", 5, None)]),
        ("that they test Athletics (5) or fall", [("Athletics", 5, None)]),
        ("that anyone who looks risks 3 Stability", [("Stability", None, 3)]),
        ("Infiltration against a 3", [("Infiltration", 3, None)]),
        ("Sense Trouble 4 to hear it", [("Sense Trouble", 4, None)]),
        ("a Difficulty 5 Athletics or Fleeing test", [("Athletics", 5, None), ("Fleeing", 5, None)]),
        ("a Cover test against Difficulty 4", [("Cover", 4, None)]),
    ],
)
def test_a_test_is_read_in_any_wording(written, tests):
    (block,) = at_the_yard(f"It means {written}.").scenes[0].notes
    assert [(s.test.ability, s.test.difficulty, s.test.loss) for s in block.spans if s.test] == tests


@pytest.mark.parametrize(
    ("box", "offered"),
    [
        ("> *The wheel groans.*", ["The wheel groans."]),
        ("> **Handout A: The Note**\n>\n> Come at dusk.", ["Come at dusk."]),
        ("> HANDOUT: the note\n>\n> Come at dusk.\n>\n> GM: The keeper wrote it.", ["Come at dusk."]),
        ("> **Song (to be handed to the players)**\n>\n> Keep low.", ["Keep low."]),
        (
            "### Handout: the note\n\n> Come at dusk.\n\n> [!note] GM\n> The keeper wrote it.",
            ["Come at dusk."],
        ),
        (
            "### Handout: the note\n\nCome at dusk.\n\nThe players may guess.\n\nThe keeper wrote it.",
            ["Come at dusk."],
        ),
        ("> **Keeper's Eyes Only**\n>\n> He did it.", []),
        ("> ### Sidebar: The Police\n>\n> He did it.", []),
        ("> **Running Late**\n>\n> If the players dawdle, he runs.", []),
        ("> Let the players stew. He did it.", []),
        ("> **The Vicar**\n>\n> He did it.", []),
    ],
)
def test_only_a_box_for_the_players_is_offered(box, offered):
    assert [handout.text for handout in at_the_yard(box).handouts] == offered


def test_she_is_asked_about_a_box_that_could_be_either():
    mystery = at_the_yard("> **The Vicar**\n>\n> He is tall.")
    (question,) = found(checked(mystery), "handout-or-sidebar")
    handout, sidebar = (accepted(mystery, question, choice) for choice in (0, 1))
    assert ([each.text for each in handout.handouts], sidebar.handouts) == (["He is tall."], ())
    assert (handout.doubts, sidebar.doubts) == ((), ())


def test_people_are_known_by_what_stands_around_their_names():
    mystery = at_the_yard(
        "Dr. Miriam Voss keeps the body. Orrin Pruitt, the owner, lives in Tansy Hollow with his daughter Nettie."
        " Lifting Pruitt's phone is easy. They sail on the Patient Margin.",
        "Voss is here too.",
    )
    yard, _, mill = (scene.id for scene in mystery.scenes)
    assert [(person.name, person.scenes) for person in mystery.people] == [
        ("Dr. Miriam Voss", (yard, mill)),
        ("Orrin Pruitt", (yard,)),
        ("Nettie", (yard,)),
    ]
    assert mystery.scenes[2].notes[0].spans[0].person == "Dr. Miriam Voss"


@pytest.mark.parametrize(
    "written",
    [
        "test. Minor: Unease; Major: Cold Lips.",
        "test (Minor: Unease; Major: Cold Lips).",
        "test.\n\n*Minor Shock:* Unease. *Major Shock:* Cold Lips.",
    ],
)
def test_a_quickshock_test_knows_the_cards_that_it_deals(written):
    mystery = at_the_yard(f"It is a Difficulty 4 Composure {written}", ruleset="quickshock")
    (test,) = (span.test for block in mystery.scenes[0].notes for span in block.spans if span.test)
    assert (test.minor, test.major, list(mystery.deck.cards)) == ("Unease", "Cold Lips", ["shock: Cold Lips"])


@pytest.mark.parametrize(
    "rest",
    [
        ". Little do they know that {}.",
        ". What the investigators cannot know is that {}.",
        ". It does not reveal that {}.",
        ". She has no idea that {}.",
        ". For your eyes only: {}.",
        ", though not that {}.",
        ", but don't tell them that {}.",
    ],
)
def test_what_a_clue_does_not_tell_is_not_shared(rest):
    written = "Law shows that the will is void" + rest.format("the vicar killed her")
    assert clues(written) == [("Law", 0, "The will is void.")]
