from coreclue.model.character import Sheet
from coreclue.mystery.check.reach import Progress, outlook
from tests.mystery.notes import LOCK_KEEPER, RULES, at_the_yard, read, titles

MYSTERY = read(LOCK_KEEPER)
TOWPATH, COTTAGE, INN, SLUICE = (scene.id for scene in MYSTERY.scenes)
KEY, BARGEES, _, LOGBOOK, _, _ = (clue.id for clue in MYSTERY.clues)


def view(ability, entered, found=(), moved=None, mystery=MYSTERY):
    progress = Progress(frozenset(entered), frozenset(found), moved or {})
    return outlook(mystery, RULES, [Sheet("Ada", {ability: 1})], progress)


def test_a_found_clue_counts_though_nobody_had_its_ability():
    assert view("Research", [TOWPATH]).verdict == "blocked"
    after = view("Research", [TOWPATH], [KEY])
    assert (after.verdict, after.leads) == ("solvable", (COTTAGE,))
    assert after.summary == "Still solvable from here, in 2 more scenes."


def test_the_summary_names_what_blocks():
    assert "Research" in view("Evidence Collection", [TOWPATH, COTTAGE], [KEY]).summary


def test_they_are_stalled_only_when_nothing_left_in_played_scenes_opens_a_lead():
    assert view("Law", [TOWPATH]).stalled
    assert not view("Streetwise", [TOWPATH]).stalled
    assert not view("Law", [TOWPATH], [BARGEES]).stalled
    assert not view("Law", [TOWPATH, SLUICE]).stalled
    assert not view("Law", []).stalled


def test_a_moved_clue_is_found_in_its_new_scene():
    moved = view("Research", [TOWPATH], moved={LOGBOOK: TOWPATH})
    assert (moved.verdict, moved.stalled) == ("solvable", False)
    assert view("Research", [TOWPATH, COTTAGE], moved={LOGBOOK: INN}).verdict == "blocked"


def test_a_clue_moved_to_an_improvised_scene_is_within_reach_once_that_is_played():
    assert view("Research", [TOWPATH, "gm-1"], moved={LOGBOOK: "gm-1"}).verdict == "solvable"
    assert view("Research", [TOWPATH], moved={LOGBOOK: "gm-1"}).verdict == "blocked"


def test_improvised_ids_are_ignored():
    assert view("Law", [TOWPATH, "gm-1"], ["gm-2"], {"gm-2": TOWPATH}) == view("Law", [TOWPATH])


def test_a_floating_clue_is_offered_when_they_stall_and_not_once_found():
    mystery = at_the_yard("- History (Core): a war → Mill", "## Floating clues\n- Law: a call → Mill")
    yard, call = mystery.scenes[0].id, mystery.clues[1].id
    stuck = view("Law", [yard], mystery=mystery)
    assert (stuck.stalled, stuck.floating, stuck.verdict) == (True, (call,), "solvable")
    after = view("Law", [yard], [call], mystery=mystery)
    assert (after.stalled, after.floating, titles(mystery, after.leads)) == (False, (), ["The Mill"])


def test_notes_with_no_links_are_unknown_and_never_stalled():
    mystery = read("## A\n## B")
    now = view("Law", [mystery.scenes[0].id], mystery=mystery)
    assert (now.verdict, now.stalled) == ("unknown", False)
