"""Who gets a restricted clue, and recalling a pipe clue."""

import pytest

from tests.sitting import Sitting

NOTES = """# The Ledger

## Office
Scene Type: Introduction
Lead-Outs: Dock, Bank

- **Law** (Restricted): The judge once ran guns.
- **Trivia** (Pipe): The clerk whistles a hymn. {#hymn}
- **Trivia** (Pipe, "Bank"): The key is brass.
- **Trivia** (Pipe): The clock is slow.
- **Trivia** (Core, "Dock"): The crates went by sea.

## Dock
Lead-Outs: Chapel

- **Law** (needs: hymn): The pilot knows the tune.

## Bank
Lead-Outs: Chapel

A quiet hall.

## Chapel
Scene Type: Conclusion

It ends here.
"""


@pytest.fixture
def game():
    game = Sitting(notes=NOTES)
    game.add("Ada", Law=1, Trivia=1)
    game.add("Ben", Law=2)
    game.add("Cy", Law=2)
    game.do("enter_scene", scene="Office")
    return game


def default_finder(game):
    view = game.view()
    asks = next(each["asks"] for each in view["notes"]["clues"] if "judge" in each["clue"]["text"])
    (name,) = (finder["name"] for finder in view["case"]["finders"][asks] if finder["by_default"])
    return name


def test_a_restricted_clue_goes_to_the_fullest_pool_and_then_the_least_spotlight(game):
    game.now += 60
    game.do("spotlight", who="Ben")
    assert default_finder(game) == "Cy"
    game.do("adjust", who="Cy", ability="Law", by=-1)
    assert default_finder(game) == "Ben"
    game.do("attend", who="Ben", away=True)
    game.do("spotlight", who="Ada")
    clue = game.clue("judge")
    game.do("give_clue", clue=clue)
    assert game.view()["case"]["found"][clue]["who"] == "Cy"
    assert "found already" in game.refused("give_clue", who="Ada", clue=clue)


def test_the_rules_choose_nobody_who_lacks_the_ability(game):
    game.do("attend", who="Ada", away=True)
    assert game.refused("give_clue", clue=game.clue("hymn")) == "Say who finds it."
    assert game.refused("give_clue", text="Made up") == "Say who finds it."


def due_in(game, scene):
    game.do("enter_scene", scene=scene)
    return game.view()["case"]["pipes_due"]


def test_a_pipe_clue_is_due_where_it_leads_or_is_needed_or_else_at_the_conclusion(game):
    assert due_in(game, "Dock") == []
    for words in ("hymn", "brass", "slow", "crates"):
        game.do("give_clue", clue=game.clue(words))
    assert due_in(game, "Office") == []
    for scene, words in (("Dock", "hymn"), ("Bank", "brass"), ("Chapel", "slow")):
        assert due_in(game, scene) == [game.clue(words)]


def test_recalling_repeats_only_what_was_shared_to_those_who_had_it_and_keeps_their_notes(game):
    hymn = game.clue("hymn")
    game.do("give_clue", clue=hymn)
    assert "Share it first" in game.refused("recall", clue=hymn)
    game.do("share", clue=hymn, text="He whistles.", to="Ada")
    game.do("write_note", "Ada", who="Ada", text="Odd", on=game.view("Ada")["board"]["items"][0]["id"])
    game.do("share", text="Something newer")
    assert due_in(game, "Dock") == [hymn]
    before = game.sent("Ben")
    game.do("recall", clue=hymn)
    top = game.view("Ada")["board"]["items"][0]
    assert (top["text"], top["recalled"], top["notes"][0]["text"]) == ("He whistles.", True, "Odd")
    assert game.sent("Ben") == before
    assert game.view()["case"]["pipes_due"] == []
