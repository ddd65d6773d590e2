import re
import textwrap

import pytest

from coreclue.campaigns.imports import bring_in
from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from coreclue.rules.fights.arms import hit_threshold
from tests.exchange.bringing import IMPORTS, fixture, read, sheets
from tests.sitting import Sitting

WIKI = (IMPORTS / "blocks.md").read_text(encoding="utf-8")
PLAIN = re.sub(r"\*\*|#+ ", "", WIKI).replace("\n\n", "\n")


def figures(sheet):
    threshold = hit_threshold(load_ruleset(), sheet)
    return (
        sheet.name.title(),
        sheet.ratings,
        sheet.pools,
        threshold,
        [*sheet.weapons.values()],
        sheet.armor,
        sheet.alertness,
        sheet.stealth,
    )


def numbers(text):
    return [(each.foe, figures(each.sheet)) for each in read({"pasted": text}).characters]


def wrapped(width):
    return "\n".join(part for line in PLAIN.split("\n") for part in textwrap.wrap(line, width))


def test_a_foe_and_an_investigator_are_told_apart_and_lose_nothing():
    result = read(fixture("blocks.md"))
    eel, wren = sheets(result)
    assert [each.foe for each in result.characters] == [True, False]
    assert figures(eel) == (
        "Eel-Wife",
        {"Athletics": 9, "Health": 11, "Scuffling": 10, "Sense Trouble": 4},
        {},
        5,
        [1],
        2,
        1,
        -2,
    )
    assert (eel.description, eel.notes) == (
        "",
        "She keeps to the sluices, and sings.\nSpecial: Cannot cross salt.",
    )
    assert wren.ratings == {
        "Languages": 2,
        "Law": 1,
        "Tidelore": 1,
        "Athletics": 8,
        "Firearms": 4,
        "Health": 9,
    }
    assert (wren.pools, wren.drive, wren.specialities) == (
        {"Health": 6},
        "Curiosity",
        {"Languages": ("Dutch", "Igbo")},
    )


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        *map(wrapped, range(34, 70, 3)),
        PLAIN.replace("Scuffling", "Scuf-\nfling").replace("Armor", "\nThe Marsh / p. 12\n\fArmor"),
        PLAIN.replace("Athletics", "ATHLETICS").replace("Hit Threshold:", "hit threshold").replace("−", "–"),
        re.sub(r"(?m)^## (.*)", r"== \1 ==", WIKI).replace("**", "'''"),
        re.sub(r"(?m)^\*\*(.*)\*\*: (.*)", r"| \1 | \2 |", WIKI),
        re.sub(r"(?m)^\*\*(.*)\*\*: (.*)", r"<li><b>\1:</b> \2</li>", WIKI),
        re.sub(r"(?<=\d), |(?<=Abilities): ", "\n- ", PLAIN),
        re.sub(r"\n(?=Weapons|Hit|Armor|Alert|Stealth)", "; ", PLAIN),
    ],
    ids=lambda _: "",
)
def test_blocks_give_the_same_numbers_however_they_were_copied(text):
    assert numbers(text) == numbers(WIKI)


def test_every_bundled_block_reads_back_from_its_text():
    blocks = load_ruleset().stat_blocks.values()
    text = "".join(
        f"{b.name}\nAbilities: {', '.join(f'{a} {n}' for a, n in b.ratings.items())}\n"
        f"Weapons: {', '.join(f'{w} {n:+}' for w, n in b.weapons.items())}\nHit Threshold: {b.hit_threshold}\n"
        f"Armor: {b.armor}\nAlertness Modifier: {b.alertness:+}\nStealth Modifier: {b.stealth:+}\n"
        for b in blocks
    )
    assert numbers(text) == [(True, figures(block)) for block in blocks]


def test_a_quickshock_foe_can_be_fought_once_imported():
    game, result = Sitting("quickshock"), read(fixture("quickshock.txt"), "quickshock")
    foe = result.quick_foes["Bog Lanterns"]
    assert (foe.escape, foe.other, foe.kill, foe.toll, foe.minor, foe.major) == (
        2,
        3,
        4,
        1,
        "Laceration",
        "Flesh Wound",
    )
    assert [(each.by, each.each) for each in foe.adjustments] == [(-1, False), (1, True)]
    bring_in(game.table, result)
    game.add("Ada", Fighting=6)
    reply = game.do("quick_fight", objective="kill", foe="Bog Lanterns", spends={"Ada": 0}, dice=[6])
    assert reply["rolls"][0]["difficulty"] == 4


def test_a_quickshock_foe_is_refused_by_a_game_with_other_rules(game):
    with pytest.raises(BadInput, match="Bog Lanterns is a QuickShock foe"):
        bring_in(game.table, read(fixture("quickshock.txt")))


@pytest.mark.parametrize(
    "text",
    [
        "Ida Marsh\nInvestigative Abilities: Accounting, Assess Honesty, Cop\nTalk\nGeneral Abilities: Cool 2 dice, Stealth 1 die",
        "Ida Marsh\nInvestigative Abilities\nAccounting\nAssess Honesty\nCop Talk\nGeneral Abilities\nCool 2\nStealth 1",
    ],
)
def test_a_one_2_one_detective_has_dice_and_unnumbered_abilities(text):
    (ida,) = read({"ida.txt": text + "\nProblems: Anything for the Story"}, "one-2-one").characters
    assert ida.sheet.ratings == {"Accounting": 1, "Assess Honesty": 1, "Cop Talk": 1, "Cool": 2, "Stealth": 1}
    assert (ida.foe, ida.sheet.name, ida.sheet.starting_cards) == (
        False,
        "Ida Marsh",
        ("Anything for the Story",),
    )


def test_blocks_of_one_line_each_are_read():
    text = "Poacher: Athletics 4, Health 5; Hit Threshold 3; Weapon: knife -1\nHound: Athletics 8, Health 3"
    assert [(s.name, s.ratings["Health"], s.weapons) for s in sheets(read({"x": text}))] == [
        ("Poacher", 5, {"knife": -1}),
        ("Hound", 3, {}),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rat\nAbilities: Health 8/6", "line 2: Health 8/6 is a pool above"),
        ("Rat\nAbilities: Law 1, Health 2, Law 3", "line 2: Rat has Law 1 and 3"),
        ("Rat\nAbilities: Health 5000", "line 1: Rat’s Health is 5000"),
        ("Rat\nDifficulty: Weak (Escape 2, Kill 3)\nToll: 0", "line 2: Rat has no number for Other"),
        ("It was a dark night.", "no roster, stat block or Foundry document"),
    ],
)
def test_an_ambiguous_block_is_refused_by_line(text, message):
    with pytest.raises(BadInput, match=f"rat.txt.*{message}"):
        read({"rat.txt": text})


def test_a_foe_keeps_how_it_attacks():
    text = "Ghoul\nAthletics 9, Health 7\nHit Threshold: 4\nAttack Pattern: +2/+2/+0\nAttacks: 2\nAttack Bonus: +1"
    result = read({"foe.txt": text})
    (ghoul,) = sheets(result)
    assert (ghoul.pattern, ghoul.attacks, ghoul.attack_bonus, ghoul.notes) == ((2, 2, 0), 2, 1, "")
    assert result.warnings == []


@pytest.mark.parametrize("mark", ["Secret:", "GM only -", "Keeper —"])
def test_a_secret_in_a_write_up_is_not_shown_to_its_player(mark):
    text = f"Ada Quill\nShe is tall.\n{mark} she is a spy.\nShe reports on Fridays.\nInvestigative: Law 1, History 2"
    (ada,) = sheets(read({"ada.txt": text}))
    assert (ada.description, ada.notes) == ("She is tall.", f"{mark} she is a spy.\nShe reports on Fridays.")
