"""One stat block in the layouts that books, PDFs and GMs give it, read as notes and as an import."""

import contextlib
import random
import textwrap

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from coreclue.mystery.load import load_mystery
from coreclue.rules.fights.arms import ability_for, armor_against, hit_threshold
from tests.exchange.bringing import IMPORTS, fixture, read, sheets
from tests.mystery.notes import at_the_yard, words

RULES = load_ruleset()


def in_notes(text):
    return [foe.sheet for foe in at_the_yard(text).foes]


def imported(text):
    return sheets(read({"Pasted text": text}))


both = pytest.mark.parametrize("reader", [in_notes, imported])


def figures(sheet):
    return sheet.name.title(), sheet.ratings, hit_threshold(RULES, sheet), sheet.weapons, sheet.armor


THUG = ("Dock Thug", {"Athletics": 4, "Health": 6, "Sense Trouble": 2}, 5, {"saw": -1}, 1)
RATINGS = "Athletics 4, Health 6, Sense Trouble 2"
LINES = f"Abilities: {RATINGS}\nHit Threshold: 5\nWeapon: −1 (saw)\nArmor: 1"
RUN_ON = f"{RATINGS}. Hit Threshold 5. Weapon: –1 (saw). Armor: 1."
LAYOUTS = {
    "box": textwrap.indent(f"**Dock Thug**\n\n{LINES}", "> ", lambda _: True),
    "box with a heading": textwrap.indent(f"### Dock Thug\n{LINES}", "> "),
    "callout": textwrap.indent(f"[!statblock] Dock Thug\n{LINES}", "> "),
    "name above a box": "**Dock Thug**\n\n" + textwrap.indent(LINES, "> "),
    "plain name": f"He waits.\n\nDock Thug\n\n{LINES}",
    "capitals": f"DOCK THUG\n{LINES.upper().replace('SAW', 'saw')}",
    "description between": f"**Dock Thug**\n\nHe is paid by the hour, and it shows.\n\n{LINES}",
    "subtitle between": f"**Dock Thug**\n*Hired Muscle*\n{LINES}",
    "paragraphs": f"### Dock Thug\n\n{LINES.replace(chr(10), chr(10) * 2)}",
    "bullets": "### Dock Thug\n" + textwrap.indent(LINES, "- "),
    "stats heading": f"### Dock Thug\n\nBig.\n\n#### Game Statistics\n\n{LINES}",
    "run together": f"### Dock Thug\n{RUN_ON}",
    "no stops": f"### Dock Thug\n{LINES.replace(chr(10), ' ')}",
    "all in a paragraph": f"**Dock Thug** {LINES.replace(chr(10), ' ')}",
    "bold name, no label": f"**Dock Thug** {RUN_ON}",
    "name and stop": f"**Dock Thug.** {RUN_ON}",
    "name and dash": f"Dock Thug — {RUN_ON}",
    "bars": "Dock Thug | Athletics 4 | Health 6 | Sense Trouble 2 | HT 5 | Damage -1 (saw) | Armor 1",
    "threshold first": f"**Dock Thug**\nHit Threshold 5, Armor 1, {RATINGS}\nWeapon: saw (d-1)",
    "in brackets": f"They meet a Dock Thug ({RATINGS}; Hit Threshold 5; Weapon: -1 (saw); Armor 1) here.",
    "after prose": f"**Dock Thug**, who is bored, guards the gate. {RUN_ON}",
    "values beneath": f"### Dock Thug\nAbilities\n{RATINGS}\nHit Threshold\n5\nWeapon:\nsaw -1\nArmor:\n1",
    "bold labels, no colons": f"**Dock Thug**\n\n**Abilities** {RATINGS}\n\n**Hit Threshold** 5\n\n"
    "**Weapon** saw -1\n\n**Armor** 1",
    "slashes": "*Dock Thug*\nAthletics 4 / Health 6 / Sense Trouble 2 / Hit Threshold = 5\nAttack: saw, -1 damage\nArmor 1",
    "square brackets": f"**Dock Thug** [{RATINGS}, HT 5, Weapon saw -1, Armor 1]",
    "a count after the name": f"**Dock Thug** (four of them, and Bill)\n{LINES}",
    "lower case": f"dock thug (2) - {RATINGS}, hit threshold 5, dmg -1 (saw), armor 1",
    "a sentence": f"If it comes to blows, Dock Thug has {RATINGS}, with a Hit Threshold of 5, Weapon: saw -1, Armor 1.",
    "one cell": f"### Dock Thug\n\n| {LINES.replace(chr(10), ' ')} |\n|---|",
    "one cell, with breaks": f"| |\n|---|\n| **Dock Thug**<br>{LINES.replace(chr(10), '<br>')} |",
    "pairs": "| Dock Thug | | | |\n|-|-|-|-|\n| Athletics | 4 | Health | 6 |\n"
    "| Sense Trouble | 2 | Hit Threshold | 5 |\n| Weapon | saw -1 | Armor | 1 |",
    "figures across": "**Dock Thug**\n\n| Athletics | Health | Sense Trouble | Hit Threshold |\n|-|-|-|-|\n"
    "| 4 | 6 | 2 | 5 |\n\nWeapon: saw -1\nArmor: 1",
    "labelled rows": f"### Dock Thug\n\n| | |\n|-|-|\n| Abilities | {RATINGS} |\n| Hit Threshold | 5 |\n"
    "| Weapon | -1 (saw) |\n| Armor | 1 |",
    **{f"wrapped at {n}": f"### Dock Thug\n{textwrap.fill(RUN_ON, n)}" for n in range(14, 60, 4)},
}


@both
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stat_block_reads_the_same_in_any_layout(reader, layout):
    assert list(map(figures, reader(LAYOUTS[layout]))) == [THUG]


@both
@pytest.mark.parametrize(
    "text",
    [
        "| Foe | Health | Scuffling | HT |\n|-|-|-|-|\n| Rat | 2 | 3 | 4 |\n| Dog | 5 | 6 | 4 |",
        "| | Rat | Dog |\n|-|-|-|\n| Health | 2 | 5 |\n| Scuffling | 3 | 6 |\n| Hit Threshold | 4 | 4 |",
        "Rat\nHealth 2, Scuffling 3\nHit Threshold 4\nDog\nHealth 5, Scuffling 6\nHit Threshold 4",
        "- Rat: Health 2, Scuffling 3, HT 4\n- Dog: Health 5, Scuffling 6, HT 4",
        "A rat (Health 2, Scuffling 3) runs from the dog (Health 5, Scuffling 6).",
    ],
    ids=range(5),
)
def test_foes_side_by_side_are_kept_apart(reader, text):
    assert [(s.name, s.ratings) for s in reader(text)] == [
        ("Rat", {"Health": 2, "Scuffling": 3}),
        ("Dog", {"Health": 5, "Scuffling": 6}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Anyone with Athletics 8 has a Hit Threshold of 4.",
        "Hit Threshold 3 is usual in the open.",
        "The fall costs 2 Health. Armor 1 is no help.",
        "| Ability | Cost | Clue |\n|-|-|-|\n| Law | 1 | A deed |\n| History | 2 | A date |",
        "Difficulty: 4\nDamage: +1",
    ],
)
def test_talk_of_figures_is_no_foe(text):
    assert in_notes(text) == []


def test_a_foe_in_a_word_documents_box_is_read():
    (played,) = load_mystery(IMPORTS / "foe-in-a-box.docx", RULES).mystery.foes
    expected = ("Bargeman", {"Athletics": 6, "Health": 7, "Scuffling": 5}, 4, {"boathook": 1}, 0)
    assert list(map(figures, [played.sheet, *sheets(read(fixture("foe-in-a-box.docx")))])) == [expected] * 2


def test_a_block_does_not_swallow_what_follows_it():
    mystery = at_the_yard(
        f"**Dock Thug**\n\n{LINES}\n\nSearching him: **Streetwise** knows the tattoo.\n\nIt rains."
    )
    assert ([clue.abilities for clue in mystery.clues], mystery.foes[0].sheet.notes) == (
        [("Streetwise",)],
        "",
    )
    assert "It rains." in words(mystery.scenes[0].notes)


@both
def test_other_games_abilities_and_layouts_are_read(reader):
    (bully,) = reader(
        "**Stat Block — Bridge Bully**\n\nLoud, idle, well fed\n\n"
        "- Defense — Health: Health Threshold 4, Armor 1 (padded coat), Health 7\n"
        "- Defense — Morale: Morale Threshold 3, Grit 0, Morale 5\n"
        "- Offense — Warfare: +1; Damage Modifier +1 (boathook)\n- Abilities: Malus 9"
    )
    assert figures(bully) == ("Bridge Bully", {"Health": 7, "Morale": 5, "Malus": 9}, 4, {"boathook": 1}, 1)
    assert (bully.attack_bonus, "Morale Threshold: 3" in bully.notes) == (1, True)


@both
def test_an_unknown_ability_at_the_head_of_the_list_is_no_name(reader):
    (warden,) = reader("### The Warden\n\nAberrance 12, Health 14, Weapons 8, claws +1\n\nHit Threshold: 6")
    assert figures(warden) == (
        "The Warden",
        {"Aberrance": 12, "Health": 14, "Weapons": 8},
        6,
        {"claws": 1},
        0,
    )


def test_notes_ask_about_a_line_that_could_not_be_read():
    (doubt,) = at_the_yard("### Ghoul\nHealth 7, Scuffling 5\nArmor: all but silver").doubts
    assert (doubt.code, doubt.severity, "all but silver" in doubt.message) == (
        "unclear-stat-block",
        "advice",
        True,
    )


@both
def test_two_sets_of_figures_give_a_foe_for_each(reader):
    found = reader("**Selkie**\nAbilities (on land/in water): Athletics 8/12, Health 9\nHit Threshold: 3/5")
    assert [(s.name, s.ratings, s.pools, hit_threshold(RULES, s)) for s in found] == [
        ("Selkie", {"Athletics": 8, "Health": 9}, {}, 3),
        ("Selkie (in water)", {"Athletics": 12, "Health": 9}, {}, 5),
    ]


def armed(line):
    return read({"x": f"Ghoul\nHealth 7, Scuffling 2, Shooting 4, Weapons 18\n{line}"})


@pytest.mark.parametrize(
    ("line", "weapons", "unclear"),
    [
        ("Weapon: d+3 (club)", {"club": (3, "Weapons")}, False),
        ("Weapons: sword (1d6+1), fist -2", {"sword": (1, "Weapons"), "fist": (-2, "Scuffling")}, False),
        (
            "Damage: +1 (Luger) or +1 (.45 automatic)",
            dict.fromkeys(["Luger", ".45 automatic"], (1, "Shooting")),
            False,
        ),
        ("Weapon: +0 (Old Bess, Shooting)", {"Old Bess": (0, "Shooting")}, False),
        ("Shooting Weapons/Damage: spit +1", {"spit": (1, "Shooting")}, False),
        ("Weapon: knife", {"knife": (-1, "Weapons")}, False),
        ("Weapon: Luger", {"Luger": (0, "Shooting")}, True),
        ("Weapon: +1 (Old Bess)", {"Old Bess": (1, "Weapons")}, True),
        ("Weapon: whatever is lying about", {}, True),
    ],
)
def test_a_weapon_has_its_damage_and_ability_or_a_warning(line, weapons, unclear):
    result = armed(line)
    (sheet,) = sheets(result)
    assert {name: (n, ability_for(RULES, sheet, name)) for name, n in sheet.weapons.items()} == weapons
    assert bool(result.warnings) == unclear


def test_attacks_a_round_may_be_written_beside_the_weapon():
    (sheet,) = sheets(armed("Weapon: +2 (claws), two attacks a round."))
    assert (sheet.weapons, sheet.attacks) == ({"claws": 2}, 2)


@pytest.mark.parametrize(
    ("value", "stops", "unclear"),
    [
        ("3 (firearms)", (0, 0, 3), False),
        ("+2 vs. Shooting", (0, 0, 2), False),
        ("-2 vs. bullets (concealed vest)", (0, 0, 2), False),
        ("2 against bullets, 1 against blades", (0, 1, 2), False),
        ("1 (3 vs. guns)", (1, 1, 3), False),
        ("+1 vs. Scuffling", (1, 1, 0), False),
        ("−2 vs. any (pickled flesh)", (2, 2, 2), False),
        ("1 (bark), and bullets do half damage", (1, 1, 1), False),
        ("2, except against blades", (2, 0, 2), False),
        ("light", (0, 1, 2), False),
        ("none", (0, 0, 0), False),
        ("2 vs. fire", (0, 0, 0), True),
        ("immune to all but silver", (0, 0, 0), True),
    ],
)
def test_armor_stops_only_what_it_says(value, stops, unclear):
    result = armed(f"Armor: {value}")
    (sheet,) = sheets(result)
    assert tuple(armor_against(RULES, sheet, harm) for harm in ("blunt", "blade", "bullet")) == stops
    assert bool(result.warnings) == unclear


def test_a_damaged_block_never_crashes_either_reader():
    rng, texts = random.Random(1), list(LAYOUTS.values())
    scraps = [
        *"()[]|:,;./-+\n0",
        "\n\n",
        "**",
        " / ",
        "Secret: ",
        "Name: ",
        "Toll: 1",
        "Difficulty: Weak",
        "### ",
    ]
    for _ in range(150):
        text = rng.choice(texts) + "\n" + rng.choice(texts)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 12]) :]
        found = in_notes(text)
        with contextlib.suppress(BadInput):
            found += imported(text)
        assert all(sheet.name and min(sheet.ratings.values(), default=1) > 0 for sheet in found), text
