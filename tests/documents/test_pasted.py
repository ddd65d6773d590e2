"""Text pasted from a PDF viewer."""

import re
import textwrap

import pytest

from coreclue.documents.pasted import from_pasted
from tests.documents.making import FIXTURES, blocks, prose


def wrap(text):
    return textwrap.fill(text, 56)


def between(*lines):
    """The blocks that the lines make, with ordinary wrapped prose before and after them."""
    pasted = "\n".join((wrap(prose(0)), wrap(prose(5)), *lines, wrap(prose(10))))
    found = blocks(from_pasted(pasted))
    assert (found[:2], found[-1]) == ([prose(0), prose(5)], prose(10))
    return found[2:-1]


@pytest.mark.parametrize(
    "text",
    [
        (FIXTURES / "documents" / "harbour.md").read_text(encoding="utf-8"),
        f"## Mill\n{wrap(prose(0))}\n",
        "Mill\nKind: Quiet\n- Law: a deed\n12\n",
        f"{prose(0)}\n\n{prose(1)}\n",
    ],
    ids=range(4),
)
def test_markdown_and_text_that_is_not_wrapped_come_through_unharmed(text):
    assert from_pasted(text) == text


def test_a_whole_scenario_loses_its_furniture_and_nothing_else():
    text = (FIXTURES / "documents" / "salt-bell.txt").read_text(encoding="utf-8")
    markdown = from_pasted(text)
    assert re.findall(r"(?m)^## (.*)\n\nScene Type", markdown)[:3] == [
        "A Watch Full of Water",
        "The Room at the Eel’s Foot",
        "The Man on the Slab",
    ]
    assert "Lead-Outs: The Man on the Slab, Captain Orrery’s Yard\n\nMarrowby is one street" in markdown
    assert "until Monday, and opens it for anyone" in markdown
    assert "in the same direction" in markdown
    kept = [
        line
        for line in text.split("\n")
        if not re.fullmatch(r"\d|Tales of the Drowned Coast|The Salt Bell of Marrowby", line.strip())
    ]
    assert sorted(re.findall(r"\w", markdown)) == sorted(
        re.findall(r"\w", "The Salt Bell of Marrowby" + "".join(kept))
    )


@pytest.mark.parametrize(
    ("split", "joined"),
    [
        ("foot\xad\nbridge", "footbridge"),
        ("foot\ufffebridge", "footbridge"),
        ("foot\x02bridge", "footbridge"),
        ("lan-\ntern", "lantern"),
        ("water-\nkeeper", "water-keeper"),
        ("3-\npoint", "3-point"),
    ],
)
def test_split_words_are_joined_and_compounds_keep_their_hyphens(split, joined):
    opening = "They all go down together in the dark to look at the"
    assert between(f"{opening} {split} by the old mill.") == [f"{opening} {joined} by the old mill."]


@pytest.mark.parametrize(
    "title",
    ["The Old Mill", "Scene 2: The Mill", "3. The Mill", "If there is time", "Platform 9", "IV. The Mill"],
)
def test_headings_are_found_by_their_shape(title):
    assert between(title) == [f"## {title}"]


def test_bullets_labels_and_drop_capitals():
    assert between("The Mill", "Kind: Quiet", "Speed 5, Size 8") == [
        "## The Mill",
        "Kind: Quiet  \nSpeed 5, Size 8",
    ]
    assert between("T", wrap("he " + prose(0)[8:]), "• A boot.", "• A hat.") == [
        "The " + prose(0)[8:],
        "- A boot.\n- A hat.",
    ]


def test_a_box_that_cuts_a_sentence_comes_after_its_paragraph():
    start, end = "They all go down together in the dark and look at the", "wheel, which is turning."
    assert between(start, "Running the Mill", wrap(prose(0, 1)), end) == [
        f"{start} {end}",
        f"> **Running the Mill**\n>\n> {prose(0, 1)}",
    ]


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        (
            "Ability Cost What it reveals|Forensic|Engineering|0 The gate was unfastened with|the proper tools.|Law 1 The lease ran out.",
            [
                "Ability | Cost | What it reveals",
                "Forensic Engineering | 0 | The gate was unfastened with the proper tools.",
                "Law | 1 | The lease ran out.",
            ],
        ),
        (
            "Finding Ability|He drowned in fresh water. It|was not an accident.|Forensic|Pathology|The lease ran out. Law",
            [
                "Finding | Ability",
                "He drowned in fresh water. It was not an accident. | Forensic Pathology",
                "The lease ran out. | Law",
            ],
        ),
        ("Speed Size Hit|Threshold|Bite|6 4 3 +1", ["Speed | Size | Hit Threshold | Bite", "6 | 4 | 3 | +1"]),
        ("Name\tRole\tAge|Ada\tNurse\t60", ["Name | Role | Age", "Ada | Nurse | 60"]),
    ],
    ids=range(4),
)
def test_a_tables_cells_become_a_table_and_never_headings(lines, rows):
    (table,) = between(*lines.split("|"))
    assert [row.strip("| ") for row in table.split("\n") if "---" not in row] == rows


@pytest.mark.parametrize(
    "head",
    [
        "{}\nRiver Tales",
        "River Tales (draft 2) Page {}",
        "{} The Old Mill",
        "– {} –\nAnn Buyer (Order #123456)",
    ],
)
def test_page_numbers_and_running_heads_are_dropped_from_mid_sentence(head):
    lines = wrap(prose(0, 40)).split("\n")
    for page, at in enumerate(range(15, len(lines), 15), 1):
        lines[at] += "\n" + head.format(page)
    assert blocks(from_pasted("\n".join(["The Old Mill", *lines]))) == ["## The Old Mill", prose(0, 40)]


def test_a_table_of_contents_makes_no_sections():
    titles = ("The Weir", "The Mill", "Low Water")
    listed = "\n".join(f"{title} . . . . . . {at}" for at, title in enumerate(titles, 2))
    text = f"Contents\n{listed}\n" + "\n".join(
        f"{title}\n{wrap(prose(5 * at))}" for at, title in enumerate(titles)
    )
    assert blocks(from_pasted(text))[::2] == [f"## {title}" for title in titles]


def test_lines_of_figures_that_differ_only_in_their_numbers_are_kept():
    first, second = "Speed 12 / Size 6 / Bite 6", "Speed 14 / Size 8 / Bite 8"
    found = between("The Dog", first, *[wrap(prose(0))] * 2, "The Eel", second)
    assert (found[1], found[-1]) == (first, second)


def test_sentences_under_a_colon_are_a_list_though_their_bullets_were_not_copied():
    found = between("He gives up two things:", "He sold the bell.", "He saw the surveyor run.")
    assert found == ["He gives up two things:", "- He sold the bell.\n- He saw the surveyor run."]


def test_prose_after_a_list_of_single_sentences_is_no_part_of_its_last_item():
    last = "A cupful, left on the bench, leans toward the deep end."
    assert between("• It is as salt as tears.", f"• {last}") == [f"- It is as salt as tears.\n- {last}"]


def test_a_title_above_the_label_that_opens_each_section_is_a_heading():
    titles = ("The Towpath", "The Basin", "The Sluice", "The Muniment Room", "Low Water")
    figures = "Hit Threshold: 3\nWeapon: +0 (a boathook from the barge), -2 (his fists)"
    text = "\n".join(f"{title}\nKind: Quiet\n{wrap(prose(at))}\n{figures}" for at, title in enumerate(titles))
    assert tuple(re.findall(r"^#+ (.+)", from_pasted(text), re.M)) == titles


def test_arrows_to_scenes_in_their_order_are_not_page_numbers():
    text = "\n".join(f"{wrap(prose(at, 12))}\n→ Node {at}" for at in range(2, 6))
    assert re.findall(r"→ Node (\d)", from_pasted(text)) == ["2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (["Scene 3: Capsule 4410"], "Scene 3: Capsule 4410"),
        (["WHAT IS REALLY GOING ON (PLAYERS KEEP OUT)"], "What Is Really Going on (Players Keep Out)"),
        (
            ["HANDOUT B (read it in her voice, or play the tape)"],
            "HANDOUT B (read it in her voice, or play the tape)",
        ),
        (
            ["Handout: From the Account Book of the Church-", "wardens"],
            "Handout: From the Account Book of the Churchwardens",
        ),
    ],
)
def test_a_heading_may_hold_a_figure_or_a_remark_and_fill_its_line(written, title):
    converted = from_pasted("\n".join((wrap(prose(0)), wrap(prose(5)), *written, wrap(prose(10)))))
    assert re.findall(r"(?m)^(?:#+ |> \*\*)(.*?)\**$", converted) == [title]


def test_a_figure_that_wraps_to_the_next_line_starts_no_list():
    lines = ["The Tenant. Speed 10, Size 22, Wits 15. Hit Threshold", "3. Weapon +2 (coil). Armor 3."]
    assert between(*lines) == [" ".join(lines)]


def test_fields_between_bars_stay_one_line_however_they_wrap():
    lines = ["Core scene | Entry: The Florist; Motorcycles | Exits:", "The Upper Station"]
    assert between("The Night Pharmacy", *lines) == ["## The Night Pharmacy", " ".join(lines)]


def test_where_the_text_names_its_sections_a_heading_that_it_does_not_name_is_within_one():
    titles = ["The Old Mill", "The Weir", "Ten Past Three", "The Lock", "The Far Bank", "The Ferry"]
    parts = [f"{title}\n{wrap(prose(n))}" for n, title in enumerate(titles)]
    parts.insert(2, f"From the Daybook\n{wrap(prose(8))}")
    contents = wrap(f"They may go to {', or to '.join(titles)}, as they please. {prose(9)}")
    headings = re.findall(r"(?m)^## (.*)", from_pasted("\n".join([contents, *parts])))
    assert headings == titles
