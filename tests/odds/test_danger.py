"""The danger to a real party: on the GM screen's route, and in the checker's findings."""

import pytest
from pytest import approx

from coreclue import BadInput, odds
from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.mystery import SourceFile
from coreclue.mystery.check import danger as findings
from coreclue.mystery.load import parse_mystery
from coreclue.odds.fights.danger import danger
from tests.sitting import Sitting

RULES = load_ruleset()
TABLE = Sitting().table.state
ADA = Sheet("Ada", {"Health": 8, "Scuffling": 8}, weapons={"knife": -1})
PARTY = [ADA, ADA.but(name="Bo")]
THUG = Sheet("Thug", {"Health": 5, "Scuffling": 4}, hit_threshold=4, weapons={"club": 0}, minor=True)
BLOCK = "### Thug\nAbilities: Health 5, Scuffling 4\nHit Threshold: 4\nWeapons: club +0\nMinor: yes\n"


def test_the_rows_are_the_fight_with_one_foe_fewer_and_one_more():
    ada = {"health": 8, "pool": 8, "spend": 3, "damage": -1}
    thug = {"health": 5, "pool": 4, "spend": 2, "hit_threshold": 4, "minor": True}
    rows = danger(TABLE, PARTY, [THUG] * 3).rows
    assert [row.foes for row in rows] == [2, 3, 4]
    for row in rows:
        expected = odds.fight(party=[ada] * 2, foes=[thug] * row.foes)
        assert (row.clean_win + row.costly_win, row.loss) == approx((expected.party_wins, expected.foes_win))
    assert [row.foes for row in danger(TABLE, PARTY, [THUG]).rows] == [1, 2]


@pytest.mark.parametrize(
    ("sheet", "weapon"),
    [
        (Sheet("A", {"Health": 5, "Firearms": 6, "Scuffling": 6}), "light firearm"),
        (Sheet("A", {"Health": 5}), "fist"),
        (Sheet("A", {"Health": 5, "Shooting": 9, "Scuffling": 2}, weapons={"knife": -1}), "knife"),
        (
            Sheet(
                "A",
                {"Health": 5, "Shooting": 9, "Scuffling": 9},
                {"Shooting": 0},
                weapons={"pistol": 0, "axe": 0},
            ),
            "axe",
        ),
    ],
)
def test_each_fights_with_the_best_weapon_to_hand(sheet, weapon):
    assert danger(TABLE, [sheet], [THUG]).loadouts[0].weapon == weapon


def test_there_is_no_danger_to_show_without_both_sides_or_outside_the_standard_game():
    assert danger(TABLE, [], [THUG]) is danger(TABLE, PARTY, [THUG.but(pools={"Health": 0})]) is None
    assert danger(Sitting("quickshock").table.state, PARTY, [THUG]) is None


def test_a_foe_with_no_health_written_down_is_not_guessed_at():
    with pytest.raises(BadInput, match="Thug has no Health rating"):
        danger(TABLE, PARTY, [THUG.but(ratings={"Scuffling": 4})])


def test_a_crowd_is_simulated():
    assert [row.interval is None for row in danger(TABLE, PARTY * 3, [THUG] * 80).rows] == [False] * 3


def found(notes, party=PARTY, rules=RULES):
    return findings.danger_findings(parse_mystery([SourceFile("notes.md", notes)], RULES), rules, party)


def yard(words, title="The Yard"):
    return f"## {title}\nScene Type: Core\n\n{words}\n\n"


def test_a_likely_wipe_out_is_a_warning_on_its_line_with_the_number_that_they_could_face():
    (finding,) = found("# Case\n\n" + yard("Nine Thugs attack.") + BLOCK)
    assert (finding.code, finding.severity, finding.file, finding.line) == (
        "likely-wipe-out",
        "warning",
        "notes.md",
        6,
    )
    most = max(count for count in range(1, 9) if danger(TABLE, PARTY, [THUG] * count).odds.foes_win <= 0.5)
    assert '9 × Thug in "The Yard"' in finding.message and f"Cut it to {most} foes" in finding.message


def test_a_foe_counted_in_another_scene_is_a_fight_there_but_one_only_named_is_not():
    dragon = "### Dragon\nAbilities: Health 60, Scuffling 30\nHit Threshold: 4\nWeapons: claws +5\n"
    notes = (
        yard("Nine Thugs attack.", "The Gate")
        + yard("They talk of the Dragon.", "The Inn")
        + yard("Hush.")
        + BLOCK
    )
    gate, lair = found("# Case\n\n" + notes + yard("It wakes.", "The Lair") + dragon)
    assert (
        '"The Gate"' in gate.message and '"The Lair"' in lair.message and "Lower its Health" in lair.message
    )


def test_a_foe_from_an_appendix_fights_where_the_notes_say_that_it_attacks():
    dragon = "## Foes\n\n### Dragon\nAbilities: Health 60, Scuffling 30\nWeapons: claws +5\n"
    notes = yard("A shepherd saw the Dragon attack.", "The Inn") + yard("The Dragon attacks.", "The Lair")
    (lair,) = found("# Case\n\n" + notes + dragon)
    assert '"The Lair"' in lair.message
    (gate,) = found("# Case\n\n" + yard("He sends nine of his Thugs.") + BLOCK)
    assert "9 × Thug" in gate.message


def test_a_foe_with_three_attacks_is_far_deadlier_and_the_checker_warns_of_it():
    hound = "### Hound\nAbilities: Health 14, Scuffling 16\nHit Threshold: 4\nWeapon: +2 (bite)\nAttacks: 3\n"
    notes = "# Case\n\n" + yard("The Hound attacks.") + hound
    assert found(notes.replace("Attacks: 3", "Attacks: 1"), PARTY * 2) == []
    assert [finding.code for finding in found(notes, PARTY * 2)] == ["likely-wipe-out"]


def test_it_does_not_cry_wolf():
    deadly = "# Case\n\n" + yard("Nine Thugs attack.") + BLOCK
    assert found(deadly.replace("Nine", "Two")) == []
    assert found(deadly, party=[]) == found(deadly, party=[ADA, Sheet("Cy", {"Law": 2})]) == []
    assert found(deadly, rules=RULES.but(game="one-2-one")) == []
    assert found(deadly.replace(", Scuffling 4", ", Athletics 2").replace("Weapons: club +0\n", "")) == []


def test_however_many_fights_there_are_the_work_is_bounded_and_the_rest_are_named(monkeypatch):
    monkeypatch.setattr(findings, "SECONDS_IN_ALL", 0.05)
    scenes = "".join(yard("Nine Thugs attack.", f"Alley {number}") for number in range(200))
    *warnings, rest = found("# Case\n\n" + scenes + BLOCK)
    assert 0 < len(warnings) < 30
    assert rest.code == "fight-not-weighed" and f"{199 - len(warnings)} later fights" in rest.message


def test_only_the_gm_may_ask_and_the_answer_follows_the_party_as_they_stand(host):
    host.start()
    host.do(
        "add_foe", name="Brute", abilities={"Health": 12, "Scuffling": 9}, hit_threshold=4, weapons={"axe": 1}
    )
    view = host.view()
    first, name = view["party"][0]["id"], view["party"][0]["sheet"]["name"]
    asked = {"cast": [view["foes"][0]["id"]], "party": [first]}

    def weigh(body=asked):
        return host.ask("/screen/danger", body).raise_for_status().json()["danger"]

    before = weigh()["odds"]
    host.do("damage", who=name, points=4)
    assert [each["name"] for each in before["party"]] == [name]
    assert weigh()["odds"]["party_wins"] < before["party_wins"]
    assert len(weigh({"cast": asked["cast"]})["odds"]["party"]) == len(view["party"])
    assert weigh({"cast": ["gone", first], "written": {"gone": 2}}) is None
    assert host.ask("/screen/danger", {"written": {"x": 10**9}}).status_code == 400
    assert host.ask("/screen/danger", asked, host.sit(name)).status_code == 403
    assert host.ask("/screen/danger", asked, host.links["join_key"]).status_code == 401
