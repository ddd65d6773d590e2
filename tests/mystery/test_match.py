import msgspec
import pytest

from coreclue.model.errors import Refusal
from coreclue.mystery.reload.match import match, rebind
from tests.mystery.notes import LOCK_KEEPER, at_the_yard, checked, read

OLD = read(LOCK_KEEPER)
EVERYTHING = [*OLD.scene_by_id, *OLD.clue_by_id]
KEY = OLD.clues[0].id


def reloaded(*changes):
    text = LOCK_KEEPER
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return match(OLD, read(text), EVERYTHING)


@pytest.mark.parametrize(
    "changes",
    [
        [("The Cottage", "Number Nine")],
        [("The Cottage", "Number Nine"), ("The Towpath", "Canalside"), ("The Sluice", "Gates")],
        [("A door key is clenched in his fist.", "His fist is clenched round a brass door key.")],
        [("His logbook marks one night each spring.", "Something else entirely.")],
        [("The Towpath", "Canalside"), ("all drink at one inn", "all drink at the same inn")],
        [("**Pathology**, 1-point", "**Chemistry**, 2-point")],
    ],
)
def test_renaming_and_rewording_keep_every_id(changes):
    result = reloaded(*changes)
    assert [*result.mystery.scene_by_id, *result.mystery.clue_by_id] == EVERYTHING
    assert [scene.leads_to for scene in result.mystery.scenes] == [scene.leads_to for scene in OLD.scenes]
    assert (result.doubtful, checked(result.mystery).verdict) == ((), "solvable")


def test_no_id_of_the_new_file_is_left_anywhere_but_in_the_aliases():
    before = at_the_yard(
        "See [[The Mill]].\n\n- Law: a key → Mill {#k}\n- Law (needs: k): a Thug → Fery",
        "### Thug\nHealth 4, Athletics 3",
    )
    text = (
        before.files[0].text.replace("Mill", "Millhouse").replace("Thug", "Brute").replace("a key", "one key")
    )
    result = match(before, read(text), ())
    stored = msgspec.json.encode(result.mystery.but(aliases={})).decode()
    assert len(result.mystery.aliases) == 4
    assert not [id for id in result.mystery.aliases if id in stored]


def test_reordered_and_moved_clues_keep_their_ids():
    line = "- **Pathology**, 1-point spend: He was held under by someone small.\n"
    result = reloaded((line, ""), ("- **Reassurance**", f"{line}- **Reassurance**"))
    assert {c.id: c.text for c in result.mystery.clues} == {c.id: c.text for c in OLD.clues}


def test_a_doubtful_match_is_left_for_her_and_bound_when_she_says_yes():
    result = reloaded(("A door key is clenched in his fist.", "Muddy footprints go up the lane."))
    (doubt,) = result.doubtful
    assert (doubt.kind, doubt.old_id, KEY in result.mystery.clue_by_id) == ("clue", KEY, False)
    bound = rebind(result.mystery, doubt.candidate_id, KEY)
    assert bound.clue_by_id[KEY].text == doubt.candidate_text
    assert bound.aliases == {doubt.candidate_id: KEY}
    with pytest.raises(Refusal):
        rebind(bound, doubt.candidate_id, KEY)


def test_she_is_not_asked_about_a_clue_that_was_never_found():
    new = read(LOCK_KEEPER.replace("A door key is clenched in his fist.", "Muddy footprints go up the lane."))
    assert match(OLD, new, ()).doubtful == ()


def test_two_equally_good_candidates_are_a_doubt():
    old = at_the_yard("- Law: the will names the niece")
    result = match(
        old, at_the_yard("- Law: the will names a niece\n- Law: a will names the niece"), old.clue_by_id
    )
    assert len(result.doubtful) == 1


def test_an_unrelated_clue_never_inherits_a_deleted_ones_id():
    old = at_the_yard("- Law: the will names the niece")
    result = match(old, at_the_yard("- Geology: there is red clay on the tyres"), old.clue_by_id)
    assert (result.doubtful, old.clues[0].id in result.mystery.clue_by_id) == ((), False)


def test_a_new_scene_with_an_old_scenes_first_title_gets_an_id_of_its_own():
    renamed = reloaded(("The Cottage", "Number Nine")).mystery
    result = match(renamed, read(renamed.files[0].text + "\n## The Cottage (Alternate)\nNew."), EVERYTHING)
    assert result.mystery.scene_by_id[OLD.scenes[1].id].title == "Number Nine"
    assert len(result.mystery.scene_by_id) == 5


def test_the_only_changed_scene_is_matched_when_renamed_and_reworded_but_not_when_replaced():
    text = "## Dock (Intro)\n\n- **Law**: The lease is a clumsy forgery.\n\n## Mill (Conclusion)\n"
    old, renamed = read(text), text.replace("Dock", "Quay")
    new = match(old, read(renamed.replace("a clumsy", "an obvious")), ()).mystery
    assert (new.scenes[0].id, new.clues[0].id) == (old.scenes[0].id, old.clues[0].id)
    other = match(old, read(renamed.replace("The lease is a clumsy forgery", "Nobody owns this boat")), ())
    assert other.mystery.scenes[0].id != old.scenes[0].id
