"""A card's [[blanks]] never reach a screen or paper in their raw form."""

import msgspec

from coreclue.exchange.paper.cards import cards
from coreclue.exchange.paper.run_sheet import run_sheet
from coreclue.mystery.annotate import readings
from coreclue.views.deck import deck_view
from coreclue.views.editor import game_terms
from coreclue.views.rulebook.subjects import subjects
from coreclue.views.viewers import Gm
from tests.sitting import Sitting

NOTES = """# Case

## The Docks
Scene Type: Introduction

### The Leap

Athletics
Advance 2+: Gain Edge "A Scary Gangster Owes You" or Edge "Upper Hand at [[Location]]".
Setback 1 or less: Gain Problem "Smitten with GMC Name".
Extra Problem: "Antagonist Name Becomes Suspicious"

## Cards

**Problem: Owing [[Lender]].** [[Lender]] wants it back.
"""


def texts(value):
    """Every string in it, but for the keys of cards, which are sent back and never shown."""
    if isinstance(value, dict):
        value = [each for field, each in value.items() if field != "key"]
    if isinstance(value, list | tuple):
        return [text for each in value for text in texts(each)]
    return [value] if isinstance(value, str) else []


def test_lists_prompts_and_paper_show_blanks_alike():
    game = Sitting("one-2-one", NOTES)
    game.add("Ada", Athletics=1)
    game.do("write_challenge", name="Own", ability="Cool", advance=5, extra_problem="Smitten with GMC Name")
    game.do("challenge", who="Ada", written="The Leap", dice=[6])
    state = game.table.state
    shown = {
        "lists": deck_view(state),
        "editor": game_terms(state.ruleset, ()),
        "readings": readings(state.mystery),
        "rules": subjects(state, Gm()),
        "cards": cards(state),
        "run sheet": run_sheet(state),
        "GM": game.view(),
        "phone": game.view("Ada"),
        "refusal": game.refused("give_card", who="Ada", card="Smitten with"),
    }
    for place, value in shown.items():
        found = texts(msgspec.to_builtins(value))
        assert ([text for text in found if "[[" in text], "‹" in "".join(found)) == ([], True), place
    game.do("give_card", who="Ada", card="Owing ‹Lender›", blanks={"Lender": "Bea"})
    assert "Owing Bea" in game.view()["characters"]["Ada"]["cards"]
