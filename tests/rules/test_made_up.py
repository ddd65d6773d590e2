"""Cards, foes, hazards and Challenges made up at the table, and the effects read in a card's words."""

import msgspec
import pytest

from coreclue.content.deck_faults import deck_faults
from coreclue.content.rulesets import load_ruleset
from coreclue.model.deck import Deck
from coreclue.model.effect import Card
from coreclue.model.mystery import Mystery
from coreclue.rules.effects.reading import read_effects
from coreclue.rules.effects.text import card_text
from coreclue.views.deck import deck_view
from tests.sitting import Sitting

READ = [
    ("quickshock", "-1 to Physical tests.", "−1 to Physical tests."),
    (
        "quickshock",
        "Take a –2 penalty on Athletics, Fighting and Sense Trouble rolls",
        "−2 to Athletics, Fighting and Sense Trouble tests.",
    ),
    (
        "quickshock",
        "−1 to your next Focus test, then discard.",
        "−1 to your next Focus test. When you make a Focus test, discard this card.",
    ),
    (
        "quickshock",
        "-1 to all tests until the end of the scene",
        "For the rest of the scene, −1 to all tests.",
    ),
    (
        "quickshock",
        "-1 to non-Physical tests while you are in the dark.",
        "While you are in the dark, −1 to all tests other than Physical.",
    ),
    (
        "quickshock",
        "You can’t make Interpersonal Pushes; discard when you get a core clue.",
        "You cannot make Interpersonal Pushes. When a core clue is found, discard this card.",
    ),
    (
        "quickshock",
        "Lose 2 Health. Nonlethal. +1 to Tolls.",
        "When you take this card, lose 2 Health. This card is Nonlethal. +1 to your Tolls.",
    ),
    (
        "quickshock",
        "Whenever you fail a Presence test, lose 1 point of Composure.",
        "When you fail a Presence test, lose 1 Composure.",
    ),
    (
        "quickshock",
        "Discard on a Physical success. Discard after two intervals.",
        "When you pass a Physical test, discard this card. After 2 intervals, discard this card.",
    ),
    (
        "quickshock",
        "Discard as recipient of a Difficulty 5 First Aid success.",
        "When an ally passes a Difficulty 5 First Aid test for you, discard this card.",
    ),
    (
        "quickshock",
        "Spend 2 Athletics to discard. Discard when you leave the marsh.",
        "You may pay 2 Athletics to discard this card. When you leave the marsh, discard this card.",
    ),
    (
        "one-2-one",
        "Until you Take Time, take a -2 penalty to General/Physical tests.",
        "−2 to Physical tests. When you Take Time, discard this card.",
    ),
    (
        "one-2-one",
        "Spend for an extra die on any Cool or Stability test.",
        "On a Cool or Stability test, you may spend this Edge to roll an extra die.",
    ),
    (
        "standard",
        "You cannot refresh Athletics. -1 to Firearms.",
        "You cannot refresh Athletics during the scenario. −1 to Shooting tests.",
    ),
]


@pytest.mark.parametrize(("ruleset", "words", "run"), READ)
def test_plain_effects_are_read(ruleset, words, run):
    rules = load_ruleset(ruleset)
    read = read_effects(words, rules)
    card = Card("Own", "shock", read.rules)
    assert (card_text(card), read.unread) == (run, ())
    assert list(deck_faults(Deck({card.key: card}), rules.deck, rules)) == []


@pytest.mark.parametrize(
    "words",
    [
        "Your hands will not stop shaking.",
        "-1 to Knitting tests.",
        "-1 to Physical tests, unless you are carried.",
        "-1 to Physical tests made at night.",
        "Others take -1 to Physical tests.",
        "Discard when you sleep, but lose 2 Health.",
        "Discard on an even roll.",
        "You cannot spend the night alone.",
    ],
)
def test_a_sentence_that_is_not_wholly_understood_stays_words(words):
    assert read_effects(words, load_ruleset("quickshock")) == ((), False, (words,))


def party(ruleset="quickshock", notes=None):
    game = Sitting(ruleset, notes)
    game.add("Ada", Athletics=2, Fighting=4)
    return game


def total(game):
    return game.do("test", who="Ada", ability="Athletics", difficulty=3, spend=0, dice=[5, 5])["rolls"][0][
        "total"
    ]


def hand(game):
    return game.view()["characters"]["Ada"]["cards"]


def next_case(game):
    game.do("end_case")
    game.table.open_case(Mystery("Another"), {})


def test_a_written_card_is_secret_until_dealt_runs_and_is_kept_for_the_next_case():
    game = party()
    text, effects = "Brine burns. -1 to Physical tests.", ["Discard on a success"]
    game.do("write_card", title="Salt Lung", deck="Injuries", text=text, effects=effects)
    assert "Salt Lung" not in game.sent("Ada")
    next_case(game)
    game.do("give_card", who="Ada", card="salt lung")
    assert game.view("Ada")["sheet"]["hand"]["cards"][0]["story"] == "Brine burns."
    assert (total(game), hand(game)) == (4, [])


def test_a_cards_refusals():
    game = party()
    assert "not an effect" in game.refused("write_card", title="A", deck="shock", effects=["Be sad"])
    assert 'Did you mean "shock"' in game.refused("write_card", title="A", deck="shok")
    assert "Grazed already" in game.refused("write_card", title="grazed", deck="injury")
    assert "Only the GM" in game.refused("write_card", seat="Ada", title="A", deck="shock")
    assert "new deck, Stress" in game.do("write_card", title="A", deck="Stress")["warnings"][0]


NOTES = """# Case

## The Marsh
Scene Type: Introduction

Mud.

## Cards

**Injury: Salt Lung.** Brine burns. -1 to Physical tests.

### Shock: The Bell

You still hear it.
"""


@pytest.mark.parametrize(("as_words", "rolled"), [(False, 4), (True, 5)])
def test_a_prose_card_is_run_only_once_she_confirms_it_even_in_the_hand(as_words, rolled):
    game = party(notes=NOTES)
    (asked,) = deck_view(game.table.state).unconfirmed
    assert (asked.title, asked.reading.rules) == ("Salt Lung", ["−1 to Physical tests."])
    game.do("give_card", who="Ada", card="Salt Lung")
    assert total(game) == 5
    game.do("write_card", title=asked.title, deck=asked.deck, text=asked.text, as_words=as_words)
    assert (total(game), deck_view(game.table.state).unconfirmed) == (rolled, [])


def test_a_made_up_foe_is_fought_in_a_later_case_with_a_card_from_this_ones_notes():
    game = party(notes=NOTES)
    assert "No card is called" in game.refused(
        "write_foe", name="Eels", escape=2, other=3, kill=6, major="Nope"
    )
    game.do("write_foe", name="Eels", escape=2, other=3, kill=6, major="The Bell")
    next_case(game)
    reply = game.do("quick_fight", foe="eels", objective="kill", spends={"Ada": 1}, dice=[2])
    assert (reply["rolls"][0]["difficulty"], hand(game)) == (6, ["The Bell"])


def test_a_made_up_hazard_deals_cards_or_damage():
    game = party()
    assert "Say what failing" in game.refused("write_hazard", name="Bog", ability="Athletics", minor="Grazed")
    game.do("write_hazard", name="Bog", ability="Athletics", difficulty=6, minor="Grazed", major="Shot")
    game.do("hazard", who="Ada", hazard="Bog", spend=0, dice=[5])
    assert hand(game) == ["Grazed"]
    game = party("standard")
    game.do("write_hazard", name="Bog", ability="Athletics", damage=-2)
    game.do("hazard", who="Ada", hazard="Bog", spend=0, dice=[1, 5])
    assert game.pool("Ada", "Health") == 5


def test_a_made_up_challenge_has_her_numbers_and_stakes():
    game, own = party("one-2-one"), {"name": "The Leap", "ability": "Athletics", "advance": 11}
    assert "do not make bands" in game.refused("write_challenge", **own, hold=12)
    game.do("write_card", title="Wet Through", deck="problem")
    game.do(
        "write_challenge", **own, hold=7, gains={"setback": "Wet Through"}, outcomes={"setback": "The canal."}
    )
    next_case(game)
    assert game.do("challenge", who="Ada", written="the leap", dice=[3, 3])["outcome"]["result"] == "setback"
    assert hand(game) == ["Wet Through"]


OWN = [
    ("quickshock", "foe", {"escape": 2, "other": 3, "kill": 6, "toll": 1, "major": "Gloom", "notes": "Wet."}),
    ("quickshock", "hazard", {"ability": "Athletics", "difficulty": 5, "minor": "Gloom", "major": "Shot"}),
    ("standard", "hazard", {"ability": "Athletics", "damage": -1, "card": "Gloom"}),
    ("one-2-one", "challenge", {"ability": "Cool", "advance": 5, "hold": 3, "gains": {"hold": "Gloom"}}),
]


@pytest.mark.parametrize(("ruleset", "kind", "fields"), OWN)
def test_each_thing_opens_as_it_stands_and_is_removed_before_the_card_that_it_deals(ruleset, kind, fields):
    game = Sitting(ruleset)
    at_first = game.table.state.rules
    game.do(
        "write_card",
        title="Gloom",
        deck="stress",
        text="Grey. -1 to your next test, then discard. Continuity.",
    )
    game.do(f"write_{kind}", name="Own", **fields)
    with_both = game.table.state.rules
    _, card = again = msgspec.json.decode(msgspec.json.encode(deck_view(game.table.state).made_up))
    for command in again:
        game.do(**command)
    assert game.table.state.rules == with_both
    game.do(**card | {"effects": [*card["effects"][1:], "-2 to all tests"]})
    assert card_text(game.table.state.deck.card("Gloom")) == f"Grey. {card['effects'][1]} −2 to all tests."

    assert "Gloom is dealt by Own" in game.refused("remove_made_up", kind="card", name="gloom")
    game.do("remove_made_up", kind=kind, name="own")
    game.do("remove_made_up", kind="card", name="stress: Gloom")
    assert game.table.state.rules == at_first
    for _ in range(3):
        game.do("undo")
    assert game.table.state.rules == with_both


def test_a_removed_card_stays_in_the_hand_and_a_removed_foe_fights_on():
    game = party()
    game.do("write_card", title="Eel Bite", deck="injury", text="-1 to Physical tests. Discard on a success.")
    game.do("write_foe", name="Eels", escape=2, other=3, kill=6, major="Eel Bite")
    game.do("quick_fight", foe="Eels", objective="kill", ask=True)
    game.do("remove_made_up", kind="foe", name="Eels")
    game.do("remove_made_up", kind="card", name="Eel Bite")
    assert "Eel" not in game.sent("Ada").replace("Eel Bite", "")
    game.do("answer", who="Ada", spend=0, dice=[1])
    assert hand(game) == ["Eel Bite"]
    assert (total(game), hand(game)) == (4, [])
    assert "No card is called" in game.refused("give_card", who="Ada", card="Eel Bite")


def test_only_what_she_made_up_and_nothing_needs_is_removed():
    game = party(notes=NOTES + "\n### Eels\n\nDifficulty: Weak\nInjuries, Minor and Major: Salt Lung/Shot\n")
    assert "made up no card" in game.refused("remove_made_up", kind="card", name="Grazed")
    assert "made up no foe" in game.refused("remove_made_up", kind="foe", name="Eels")
    game.do("write_card", title="Salt Lung", deck="injury", text="-2 to Physical tests.")
    game.do("remove_made_up", kind="card", name="Salt Lung")
    assert [each.title for each in deck_view(game.table.state).unconfirmed] == ["Salt Lung"]
    game = party("standard")
    illness = game.table.state.ruleset.mundane_illness
    game.do("write_card", title=illness, deck="affliction", force=True)
    assert "rules name" in game.refused("remove_made_up", kind="card", name=illness)
