"""Every bundled card is dealt, and played at random by the taps that the screens would offer."""

import random

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.views.hands import hand_view
from coreclue.views.prompts import prompt_view
from tests.sitting import Sitting
from tests.table.random_play import random_answer

SHARES = 4


def things_to_do(pick, game, abilities):
    who, ability, state = pick.choice(["Ada", "Ada", "Ben"]), pick.choice(abilities), game.table.state
    hands = [hand_view(state, character) for character in state.party]
    cards = [card for hand in hands for card in hand.cards]
    yield from (tap.command for card in cards for tap in card.taps)
    yield from (
        cure.command | {"spend": 2} if cure.test else cure.command for hand in hands for cure in hand.cures
    )
    yield from (
        {"do": "set_fact", "who": "Ada", "card": card.id, "fact": fact.text}
        for card in cards
        for fact in card.facts
    )
    yield {"do": "test", "who": who, "ability": ability}
    yield {"do": "test", "who": "Ada", "ability": ability, "difficulty": pick.randint(2, 6)}
    yield {"do": "push", "who": who, "ability": "Intimidation"}
    yield {"do": "pass_time", "hours": pick.choice([1, 7, 50]), "table": pick.random() < 0.3}
    yield {"do": "enter_scene", "scene": f"Scene {pick.random()}", "improvise": True}
    yield {"do": "give_clue", "who": who, "text": "A lead", "core": True}
    yield {"do": "give_card", "who": who, "card": pick.choice(list(state.deck.cards))}
    yield {"do": "end_session"}
    if state.ruleset.game == "quickshock":
        yield {"do": "quick_fight", "foe": pick.choice(list(state.deck.foes)), "objective": "kill"}
    else:
        yield {
            "do": "challenge",
            "who": "Ada",
            "ability": ability,
            "advance": 6,
            "hold": 3,
            "extra_problem": "Jumpy",
        }


def settle(pick, game):
    """Answers until nothing is waiting; a prompt that cannot be answered, or that keeps coming back, fails."""
    for _ in range(80):
        state = game.table.state
        if not state.prompts:
            return
        game.table.do("gm", random_answer(pick, prompt_view(state, next(iter(state.prompts.values())), "gm")))
    raise AssertionError(game.waiting())


@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("name", ["quickshock", "one-2-one"])
def test_no_card_crashes_loops_or_leaves_the_table_stuck(name, share):
    ruleset = load_ruleset(name)
    general = [ability for ability in ruleset.abilities if not ruleset.ability(ability).investigative]
    ratings = dict.fromkeys(general, 5 if name == "quickshock" else 2) | {"Intimidation": 1, "Occult": 1}
    game = Sitting(ruleset)
    for who in ("Ada", "Ben", "Cy"):
        game.do("add_character", name=who, abilities=ratings)
    start = game.table.history.last.head
    for key in list(ruleset.deck.cards)[share::SHARES]:
        pick = random.Random(key)
        game.do("give_card", who="Ada", card=key)
        for step in range(11):
            settle(pick, game)
            command = (
                pick.choice(list(things_to_do(pick, game, general))) if step < 10 else {"do": "end_case"}
            )
            assert not game.table.do("gm", command).get("warnings"), key
        settle(pick, game)
        state = game.table.state
        assert not state.case.closing, key
        assert all(pool >= 0 for each in state.party for pool in (*each.pools.values(), each.pushes)), key
        while game.table.history.last.head != start:
            game.do("undo")
