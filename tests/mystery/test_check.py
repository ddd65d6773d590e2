import pytest

from coreclue.exchange.reading import read_roster
from coreclue.mystery.check.report import check
from tests.mystery.notes import (
    FIXTURES,
    LOCK_KEEPER,
    ROUGH,
    RULES,
    accepted,
    alarms,
    at_the_yard,
    checked,
    found,
    read,
    titles,
)


def test_the_lock_keeper_is_read_whole_and_is_solvable_with_nothing_to_mend():
    mystery = read(LOCK_KEEPER)
    report = checked(mystery)
    tests = [span for scene in mystery.scenes for block in scene.notes for span in block.spans if span.test]
    assert (len(mystery.scenes), sum(len(scene.leads_to) for scene in mystery.scenes)) == (4, 4)
    assert (len(mystery.clues), sum(clue.core for clue in mystery.clues)) == (6, 4)
    assert (len(mystery.handouts), len(mystery.foes), len(tests)) == (1, 1, 2)
    assert (report.verdict, report.findings, report.routes) == ("solvable", (), 2)
    assert titles(mystery, report.route) == ["The Towpath", "The Cottage", "The Sluice"]


def test_the_lock_keeper_is_solvable_by_the_party_but_blocked_without_noor():
    party = read_roster(FIXTURES / "party.csv", RULES)
    report = check(read(LOCK_KEEPER), RULES, party)
    assert report.verdict == "solvable"
    assert [share.verdict_without for share in report.characters] == ["solvable", "solvable", "blocked"]
    assert [(len(share.clues), share.spends, share.pool) for share in report.characters][:1] == [(2, 1, 4)]
    assert [(spend.ability, spend.points, spend.pool) for spend in report.spends] == [("Pathology", 1, 2)]
    assert "Interrogation" in found(report, "ability-not-in-party")[0].message
    assert "Noor Haddad" in found(report, "single-holder")[0].message
    without = check(read(LOCK_KEEPER), RULES, party[:2])
    assert (without.verdict, without.with_every_ability) == ("blocked", "solvable")
    assert "you will need to improvise here" in without.summary


def test_rough_notes_are_unknown_until_she_accepts_the_suggestions():
    mystery = read(ROUGH)
    assert [titles(mystery, scene.leads_to) for scene in mystery.scenes] == [["garage"], ["quarry"], []]
    assert checked(mystery).verdict == "unknown"
    assert '"quarry"' in found(checked(mystery), "no-conclusion")[0].message
    for code in ("no-conclusion", "unknown-ability", "no-introduction"):
        mystery = accepted(mystery, found(checked(mystery), code)[0])
    assert (checked(mystery).verdict, alarms(checked(mystery))) == ("solvable", [])
    assert [clue.abilities for clue in mystery.clues][::3] == [
        ("Bullshit Detector",),
        ("Evidence Collection",),
    ]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("- Law (Core, 1-point spend): a deed → The Mill", "core-clue-costs-points"),
        ("- Law (1 pt): a deed → The Mill", "core-clue-costs-points"),
        ("Lead-Out: The Mill\n- Law (Core, Burglary Difficulty 4): a deed", "core-clue-behind-test"),
        ("- Law (Core) (needs: key): a deed → The Mill", "prerequisite-unobtainable"),
        ("- Law (Core) (needs: a): a deed → The Mill {#a}", "prerequisite-unobtainable"),
        ("- History (Core): a deed → The Mill", "ability-not-in-party"),
        ("- Law and History (Core): a deed → The Mill", "ability-not-in-party"),
        ("Lead-Out: The Ferry", "unreachable-scene"),
    ],
)
def test_a_blocked_mystery_has_one_error_that_names_the_cause(body, code):
    report = checked(at_the_yard(body), "Law")
    assert report.verdict == "blocked"
    assert [finding.code for finding in report.findings if finding.severity == "error"] == [code]


def test_the_repair_that_is_named_is_the_smallest():
    mystery = read(
        "## A (Intro)\n- Law (Core, 1 pt): long way → B\n- Law (Core, 1 pt): short way → C\n"
        "## B\n- Law (Core, 1 pt): more → End\n## C\n→ D\n## D\n→ End\n## End (Finale)"
    )
    assert '"short way"' in checked(mystery).summary


def test_a_priced_prerequisite_is_the_thing_to_mend():
    mystery = at_the_yard("- Law (2 pts): a key {#key}\n- Law (Core) (needs: key): a deed → The Mill")
    (error,) = found(checked(mystery), "core-clue-costs-points")
    assert (error.severity, error.line) == ("error", 3)
    assert checked(accepted(mystery, error)).verdict == "solvable"


def test_a_test_before_a_core_clue_is_only_advice_when_there_is_another_way():
    report = checked(
        at_the_yard("- (Core, Burglary Difficulty 4): a → Mill\n- Law (Core): b → Mill\n\n→ Ferry")
    )
    assert (alarms(report), len(found(report, "core-clue-behind-test"))) == ([], 1)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('- Law (Core, "The Mil"): a deed', "unknown-scene"),
        ("Lead-Out: The Old Mill", "unknown-scene"),
        ("- Histroy (Core): a deed → The Mill", "unknown-ability"),
        ("- Law: a key {#key}\n- Law (Core) (needs: keyy): a deed → The Mill", "prerequisite-unobtainable"),
    ],
)
def test_a_near_miss_that_decides_it_is_unknown_until_she_accepts_it(body, code):
    mystery = at_the_yard(body)
    report = checked(mystery, "Law, History")
    assert report.verdict == "unknown"
    assert checked(accepted(mystery, found(report, code)[0]), "Law, History").verdict == "solvable"


def test_a_near_miss_that_would_close_a_link_is_not_a_pass():
    body = 'Lead-Out: The Mill\n- Law (Core): a deed\n- History (Core, "The Mil"): a war'
    assert checked(at_the_yard(body), "Law").verdict == "unknown"


def test_a_near_miss_that_does_not_matter_leaves_it_solvable():
    report = checked(at_the_yard("Lead-Outs: The Mill, The Fery\n- Law (Core): x"))
    assert (report.verdict, alarms(report)) == ("solvable", [("warning", "unknown-scene")])


def test_two_scenes_with_one_title_are_never_chosen_between():
    assert checked(at_the_yard("Lead-Out: The Mill", "## The Mill (Core)")).verdict == "unknown"


def test_a_leveraged_clue_with_no_named_prerequisite_is_not_a_pass():
    report = checked(at_the_yard("- Law (Core, Leveraged): a deed → The Mill"))
    assert (report.verdict, len(found(report, "condition-in-prose"))) == ("unknown", 1)


def test_a_second_type_line_suggests_a_missing_heading():
    mystery = at_the_yard("Scene Type: Intro\n\nMud.\n\nThe Weir\nScene Type: Core")
    assert [finding.line for finding in found(checked(mystery), "missing-heading")] == [8]


def test_a_condition_in_prose_is_asked_about():
    assert found(checked(at_the_yard("- Law (Core): only if they have the key → Mill")), "condition-in-prose")


@pytest.mark.parametrize(("choice", "numbers"), [(0, (None, 3)), (1, (3, None))])
def test_she_says_whether_a_number_is_the_loss_or_the_difficulty(choice, numbers):
    mystery = at_the_yard("A Sanity check of 3.")
    mended = accepted(mystery, found(checked(mystery), "loss-or-difficulty")[0], choice)
    test = mended.scenes[0].notes[0].spans[1].test
    assert ((test.difficulty, test.loss), mended.doubts) == (numbers, ())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Lead-Ins: The Cottage; Hob", "Lead-Ins: Hob"),
        ("Core\nLead-In: The Towpath\n", "Core\n"),
        ("Lead-Outs: The Cottage, Hob, Nail and Anchor", "Lead-Outs: The Cottage"),
    ],
)
def test_a_one_sided_link_is_reported_once_and_mended_in_one_tap(old, new):
    mystery = read(LOCK_KEEPER.replace(old, new))
    (finding,) = checked(mystery).findings
    assert finding.code == "one-sided-link"
    assert checked(accepted(mystery, finding)).findings == ()


def test_links_are_not_one_sided_in_notes_with_one_kind_of_lead_line():
    assert alarms(checked(at_the_yard("Lead-Outs: Ferry, Mill"))) == []


def test_only_scenes_that_need_a_lead_are_unreachable():
    report = checked(
        at_the_yard("→ Mill", "## Ambush (Antagonist Reaction)\n→ Cell\n## Cell\n## Fire (Hazard)")
    )
    assert [finding.message.split('"')[1] for finding in found(report, "unreachable-scene")] == ["The Ferry"]


def test_a_core_scene_needs_a_core_clue_unless_the_notes_are_a_bare_outline():
    outline = "## A (Intro)\n→ B\n## B (Core)\n→ C\n## C (Finale)\n"
    assert alarms(checked(read(outline))) == []
    report = checked(read(outline.replace("→ B", "- Law (Core): x → B")))
    assert alarms(report) == [("warning", "core-scene-without-core-clue")]
    assert found(report, "linear-spine")


def test_a_floating_clue_is_a_last_resort_and_not_a_short_cut():
    floating = "## Floating clues\n- Law: a call → The Mill"
    linked = at_the_yard("→ Ferry", f"Lead-In: Ferry\n{floating}")
    report = checked(linked)
    assert (len(report.route), report.routes, titles(linked, report.chokepoints)) == (3, 1, ["The Ferry"])
    assert checked(at_the_yard("→ Ferry", floating)).summary.endswith("if you offer a floating clue.")


def test_a_revelation_with_fewer_than_three_routes_is_advice():
    def advice(count):
        clues = "".join(f"- Law (Core): clue {n} → R1\n" for n in range(count))
        report = checked(at_the_yard(f"Lead-Out: Mill\n{clues}", "## Revelations\n- He did it"))
        return [finding.severity for finding in found(report, "few-routes")]

    assert (advice(2), advice(3)) == (["advice"], [])


def test_counting_routes_stops_at_a_cap_and_says_so():
    everywhere = ", ".join(f"Room {n}" for n in range(12))
    rooms = "".join(f"## Room {n}\nLead-Outs: {everywhere}, End\n" for n in range(12))
    report = checked(read(f"## Hall (Intro)\nLead-Outs: {everywhere}\n{rooms}## End (Finale)"))
    assert (report.routes, report.routes_capped) == (1000, True)


def test_a_long_campaign_with_no_links_gets_a_short_list():
    report = checked(read("".join(f"## Day {n}\nWith geology, they see.\n" for n in range(70))))
    assert (report.verdict, alarms(report)) == (
        "unknown",
        [("warning", "no-links"), ("warning", "no-conclusion")],
    )
    assert len(report.findings) == 7
    assert "65 other places" in report.findings[-1].message


def test_a_party_is_warned_of_a_fight_that_it_will_probably_lose():
    ogre = "### Ogre\n\nAbilities: Health 30, Scuffling 20\nHit Threshold: 4\nWeapons: club +3"
    mystery = read(f"## The Yard (Intro)\n\n{ogre}")
    assert found(checked(mystery, "Health, Scuffling"), "likely-wipe-out")
    assert not found(checked(mystery), "likely-wipe-out")
