import pytest

from tests.sitting import Sitting

NOTES = """# The Case

## The Dock
Scene Type: Introduction

- **Law** (Core, "The Inn"): The lease is forged. {#lease}
- **Law**, 1-point spend: The clerk can be bought.
- **Chemistry** (Core, Timed, 3 hours): The stain is lamp oil.
- **Law** (Restricted): The judge is her father.
- **Chemistry** (Inconspicuous): A smell of almonds.

### Handout: the forger's note

> Burn this.

## The Inn
Scene Type: Conclusion

- **Reassurance** (needs: lease): She confesses.

### Tough
**Abilities**: Health 4, Scuffling 5
**Hit Threshold**: 3
"""


@pytest.fixture
def game():
    game = Sitting(notes=NOTES)
    game.add("Ada", Law=1, Chemistry=3, pools={"Chemistry": 1})
    game.add("Ben", Reassurance=2, Chemistry=2)
    game.do("enter_scene", scene="the dock")
    return game


def finders(game, words):
    view = game.view()
    asks = next(each["asks"] for each in view["notes"]["clues"] if words in each["clue"]["text"])
    return [(finder["name"], finder["hindrance"]) for finder in view["case"]["finders"][asks]]


def board(game, name):
    return [item["text"] for item in game.view(name)["board"]["items"]]


def test_an_empty_pool_finds_clues_but_buys_nothing(game):
    game.do("give_clue", who="Ada", clue=game.clue("clerk"))
    assert (finders(game, "lease"), finders(game, "clerk")) == ([("Ada", None)], [("Ada", "0 left")])
    game.do("give_clue", who="Ada", clue="lease")
    assert game.view()["case"]["interval"] == 2


def test_hurt_blocks_a_spend_and_never_a_core_clue(game):
    game.do("damage", who="Ada", points=8)
    assert "Hurt" in game.refused("give_clue", who="Ada", clue=game.clue("clerk"))
    game.do("give_clue", who="Ada", clue="lease")


def test_anyone_can_be_credited_by_any_ability(game):
    assert "which ability" in game.refused("give_clue", who="Ben", clue=game.clue("clerk"))
    game.do("give_clue", who="Ben", clue=game.clue("clerk"), ability="Reassurance")
    assert game.pool("Ben", "Reassurance") == 1


def test_a_leveraged_clue_needs_its_prerequisite_unless_she_overrules(game):
    assert "The lease is forged" in game.refused("give_clue", who="Ben", clue=game.clue("confesses"))
    game.do("give_clue", who="Ben", clue=game.clue("confesses"), force=True)


def test_an_inconspicuous_clue_goes_to_the_best_pool(game):
    assert finders(game, "almonds") == [("Ben", None)]


def test_a_timed_result_arrives_on_the_clock(game):
    clue = game.clue("lamp oil")
    game.do("give_clue", who="Ben", clue=clue)
    game.do("pass_time", minutes=179)
    assert (game.view()["case"]["found"][clue]["due"], game.view()["case"]["interval"]) == ("1 minute", 1)
    assert "not arrived" in game.refused("share", clue=clue)
    game.do("pass_time", minutes=1)
    assert game.view()["case"]["interval"] == 2
    assert "lamp oil" not in game.sent("Ben")


def test_only_its_finder_hears_of_a_restricted_clue(game):
    before = game.sent("Ben")
    game.do("give_clue", who="Ada", clue=game.clue("judge"))
    game.do("share", clue=game.clue("judge"), to="Ada")
    game.do(
        "write_note", seat="Ada", who="Ada", text="I knew it", on=game.view("Ada")["board"]["items"][0]["id"]
    )
    assert (game.sent("Ben"), board(game, "Ada")) == (before, ["The judge is her father."])


def test_players_read_the_text_as_she_edited_it_and_undo_withdraws_it(game):
    game.do("give_clue", who="Ada", clue="lease")
    game.do("share", clue="lease", text="The lease looks odd.")
    assert board(game, "Ben") == ["The lease looks odd."]
    game.do(
        "write_note", seat="Ben", who="Ben", text="How odd?", on=game.view("Ben")["board"]["items"][0]["id"]
    )
    game.do("undo")
    assert "lease" not in game.sent("Ben")
    assert [note["text"] for note in game.view("Ada")["board"]["theories"]] == ["How odd?"]


def test_a_handouts_heading_stays_behind_unless_she_sends_it(game):
    game.do("share", handout=game.table.state.mystery.handouts[0].id)
    assert board(game, "Ada") == ["Burn this."]
    assert "forger" not in game.sent("Ada")


def test_a_note_is_its_authors_alone_to_change(game):
    game.do("write_note", seat="Ada", who="Ada", text="The butler")
    note = game.view("Ben")["board"]["theories"][0]["id"]
    game.refused("erase_note", seat="Ben", note=note)
    game.refused("write_note", seat="Ben", who="Ben", note=note, text="No")
    game.do("erase_note", seat="Ada", note=note)
    assert game.view("Ben")["board"]["theories"] == []


def test_an_unknown_scene_suggests_the_nearest_or_can_be_improvised(game):
    assert 'Did you mean "The Inn"?' in game.refused("enter_scene", scene="The In")
    game.do("enter_scene", scene="The Roof", improvise=True, alongside=True)
    assert game.view()["log"][0]["text"] == "Scene: The Dock and The Roof."
    game.do("leave_scene", scene="The Dock")
    assert game.view()["log"][0]["text"] == "Scene: The Roof."


def test_more_of_a_written_foe_are_numbered_on(game):
    game.do("add_foe", name="tough", count=2)
    game.do("add_foe", name="Tough", count=2, armor=1)
    assert [foe["sheet"]["name"] for foe in game.view()["foes"]] == [
        "Tough 1",
        "Tough 2",
        "Tough 3",
        "Tough 4",
    ]
    assert (game["Tough 4"].armor, game.pool("Tough 4", "Scuffling")) == (1, 5)


def test_the_spotlight_goes_to_whoever_has_waited_longest(game):
    game.now += 60
    game.do("give_clue", who="Ada", clue="lease")
    assert game.view()["waited_longest"] == "Ben"
    game.now += 60
    game.do("spotlight", who="Ben")
    assert game.view()["waited_longest"] == "Ada"


def test_pools_stay_between_sessions_and_refill_between_cases(game):
    game.do("adjust", who="Ada", ability="Law", by=4)
    game.do("end_session")
    assert (game.pool("Ada", "Chemistry"), game.pool("Ada", "Law")) == (1, 5)
    game.do("end_case")
    assert (game.pool("Ada", "Chemistry"), game.pool("Ada", "Law")) == (3, 1)
