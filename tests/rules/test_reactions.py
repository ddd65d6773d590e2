"""Antagonist Reactions are offered when they are due, in every game, and to the GM alone."""

import pytest

from tests.sitting import Sitting

NOTES = """# A Case

## The Yard

Scene Type: Introduction
Lead-Out: The Bank

## The Bank

Scene Type: Conclusion

## The Office

Scene Type: Core
Lead-Out: Ambush

## Ambush

Scene Type: Antagonist Reaction

## Antagonist Reactions

| Trigger | Reaction |
|---|---|
| They are seen at the bank | A sedan follows them. |
| She Takes Time | The papers print her address. |
"""


@pytest.fixture(params=["standard", "quickshock", "one-2-one"])
def game(request):
    game = Sitting(request.param, NOTES)
    game.do("add_character", name="Ada", abilities={"Athletics": 2})
    game.do("enter_scene", scene="The Yard")
    return game


def offered(game):
    due, mystery = game.view()["case"]["reaction_due"], game.table.state.mystery
    names = {row.id: row.text for row in mystery.reactions} | {s.id: s.title for s in mystery.scenes}
    return due and [names[id] for id in (*due["rows"], *due["scenes"])]


def test_a_trigger_that_names_a_scene_is_due_there_until_it_is_dismissed(game):
    assert offered(game) is None
    game.do("enter_scene", scene="The Bank")
    assert offered(game) == ["A sedan follows them."]
    game.do("dismiss_reactions")
    assert offered(game) is None
    game.do("undo")
    game.do("play_reaction", reaction="They are seen at the bank")
    assert offered(game) is None
    assert "sedan" not in game.sent("Ada")


def test_a_reaction_scene_is_due_once_a_scene_that_leads_to_it_is_entered(game):
    game.do("enter_scene", scene="The Office")
    assert offered(game) == ["Ambush"]
    game.do("enter_scene", scene="Ambush")
    assert offered(game) is None


def test_an_hour_offers_all_that_are_unplayed(game):
    game.do("play_reaction", reaction="She Takes Time")
    game.do("pass_time", minutes=10)
    assert offered(game) is None
    game.do("pass_time", hours=1)
    assert offered(game) == ["A sedan follows them.", "Ambush"]


def test_taking_time_puts_its_own_row_first():
    game = Sitting("one-2-one", NOTES)
    game.do("add_character", name="Ada", abilities={"Cool": 1}, cards=["Rattled"])
    game.do("take_time", who="Ada", card="Rattled")
    assert offered(game)[0] == "The papers print her address."
    game.do("dismiss_reactions")
    assert offered(game) is None


def test_time_passing_offers_nothing_in_a_case_without_reactions():
    game = Sitting()
    game.do("pass_time", hours=8)
    assert offered(game) is None
