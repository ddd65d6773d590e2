"""What becomes of each kind of prompt when its player leaves, and comes back."""

import shutil
from contextlib import closing
from typing import get_args

import pytest

from coreclue.campaigns.library import Library
from coreclue.model.attempt import PromptKind
from tests.rules.cards.test_known_cases import Party
from tests.sitting import Sitting
from tests.store.stored_games import STORES

KEPT = {
    "stability", "consciousness", "hazard", "card_test", "offer", "choose", "pay", "final", "toll", "benefit",
    "challenge", "toll_test", "late_spend",
}  # fmt: skip


def leave_and_return(table, prompt):
    """Whether it is asked again, and what the GM is told. The game is left as it was."""
    name = table.state.characters[prompt.who].name
    assert table.do("gm", {"do": "attend", "who": name, "away": True})["ok"]
    assert prompt.id not in table.state.prompts
    told = " ".join(line.text for line in table.history.last.lines)
    assert table.do("gm", {"do": "attend", "who": name})["ok"]
    again = table.state.prompts.get(prompt.id) == prompt
    assert f"Kept until {name} is back" in told if again else f"Called off for {name}" in told, prompt.kind
    for _ in range(2):
        table.do("gm", {"do": "undo"})
    return again


def test_every_kind_of_prompt_is_kept_or_called_off_and_the_gm_is_told_which(tmp_path):
    outcomes = set()
    for store in STORES.glob("*.sqlite"):
        (folder := tmp_path / store.stem).mkdir()
        shutil.copy(store, folder / "coreclue.sqlite")
        with closing(Library(folder)) as library:
            for table in (library.open(each.id).table for each in library.campaigns()):
                theirs = [each for each in table.state.prompts.values() if each.seat != "gm"]
                # Nothing is kept once a case is closing.
                theirs = [each for each in theirs if each.kind == "coda" or not table.state.case.closing]
                outcomes |= {(each.kind, leave_and_return(table, each)) for each in theirs}
    game = Sitting("one-2-one")
    game.add("Dex", Cool=2)
    game.do("challenge", who="Dex", ability="Cool", advance=9, hold=5, ask=True)
    [challenge] = game.table.state.prompts.values()
    outcomes.add((challenge.kind, leave_and_return(game.table, challenge)))
    # A Difficulty is the GM's to give. A die is kept, unless it holds up something that they were about to do.
    kinds = set(get_args(PromptKind)) - {"difficulty", "die", "contest"}
    assert outcomes - {("die", True), ("die", False)} == {(kind, kind in KEPT) for kind in kinds}
    assert ("die", True) in outcomes


@pytest.mark.parametrize("between", [["Ada", "Thug"], ["Thug", "Ada"]])
def test_a_contest_is_called_off_whoever_is_to_roll(between):
    game = Sitting()
    game.add("Ada", Scuffling=4)
    game.add_foe("Thug")
    game.do("contest", between=between, ability="Scuffling")
    game.do("attend", who="Ada", away=True)
    assert game.waiting() == []
    assert game.view()["log"][0]["text"] == f"Called off for {between[0]}: a roll of Scuffling."


@pytest.fixture
def owing():
    party = Party()
    party.do("quick_fight", objective="kill", difficulty=2, toll=2, spends={"Ada": 0}, dice=[5])
    party.do("attend", who="Ada", away=True)
    return party


def kept(game):
    return game.view()["party"][0]["deferred"]


@pytest.mark.parametrize(
    "back", [{"do": "attend", "who": "Ada"}, {"do": "roll_call", "here": ["Ada"]}, {"do": "end_session"}]
)
def test_a_toll_holds_nobody_up_and_is_paid_on_their_return(owing, back):
    assert (owing.waiting(), owing.view("Ada")["prompts"], [*kept(owing).values()]) == ([], [], ["The Toll"])
    health = owing.pool("Ada", "Health")
    owing.do(**back)
    owing.do("answer", seat="Ada", who="Ada", pay={"Health": 4})
    assert (owing.pool("Ada", "Health"), kept(owing)) == (health - 4, {})


def test_she_can_let_them_off(owing):
    owing.do("cancel_prompt", prompt=next(iter(kept(owing))))
    owing.do("attend", who="Ada")
    assert owing.waiting() == []


def test_the_end_of_the_case_calls_it_off_with_a_warning(owing):
    assert owing.do("end_case")["warnings"] == ["Called off for Ada: The Toll."]
    assert (owing.waiting(), kept(owing), owing.table.state.case.closing) == ([], {}, False)


@pytest.mark.parametrize("end", [{"do": "remove_character"}, {"do": "set_condition", "condition": "dead"}])
def test_nothing_is_kept_for_one_who_will_not_be_back(owing, end):
    owing.do(who="Ada", **end)
    assert (owing.waiting(), owing.table.state.deferred) == ([], {})
