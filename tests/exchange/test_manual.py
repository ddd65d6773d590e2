"""The examples in the pages on files and mysteries."""

from coreclue.model.character import Sheet
from tests.docs.test_docs import blocks
from tests.exchange.bringing import read, sheets
from tests.mystery import notes


def test_the_roster():
    (roster,) = blocks("files.md", "csv")
    ada = Sheet("Ada Quill", {"Athletics": 8, "Health": 9, "Languages": 2}, {"Health": 6})
    assert sheets(read({"party.csv": roster})) == [
        ada.but(weapons={"Knife": -1}, specialities={"Languages": ("Latin", "Urdu")})
    ]


def test_the_stat_blocks():
    standard, quickshock = blocks("files.md", "text")[0].split("\n\n")
    (foe,) = sheets(read({"foe.txt": standard}))
    assert (foe.name, foe.hit_threshold, foe.weapons, foe.alertness) == ("Eel-Wife", 5, {"bite": 1}, 1)
    foe = read({"foe.txt": quickshock}, "quickshock").quick_foes["Bog Lanterns"]
    assert (foe.kill, foe.toll, foe.major) == (4, 1, "Flesh Wound")


def test_the_smallest_mystery_and_the_challenge():
    smallest, challenge = blocks("mysteries.md", "markdown")
    report = notes.checked(notes.read(smallest))
    assert (report.verdict, notes.alarms(report)) == ("solvable", [])
    (stair,) = notes.at_the_yard(challenge, ruleset="one-2-one").challenges
    assert (stair.advance, stair.hold, stair.modifier, stair.extra_problem) == (8, 4, -2, "Torn Clothing")
