"""The Optional rules dialog is made from the labels beside the switches."""

import pytest

from coreclue.model.switches import Switches, labels
from tests.sitting import Sitting


def offered(game):
    return {rule["name"]: rule for rule in Sitting(game).view()["rules"]["optional_rules"]}


def test_every_switch_has_a_label_of_its_own_and_is_offered_in_some_game():
    assert len({label.text for label in labels().values()}) == len(Switches.__struct_fields__)
    assert offered("standard").keys() | offered("quickshock") == set(Switches.__struct_fields__)


def test_a_game_offers_only_its_own_switches():
    assert "forgiving" not in offered("standard")
    assert "guns_first" not in offered("quickshock")
    assert "show_difficulty" not in offered("one-2-one")


@pytest.mark.parametrize(
    ("ruleset", "switch"), [("standard", "initiative"), ("quickshock", "challenge_table")]
)
def test_every_option_on_offer_can_be_set(ruleset, switch):
    game, options = Sitting(ruleset), offered(ruleset)[switch]["options"]
    assert len(options) > 1
    for value in options:
        game.do("set_switch", switch=switch, value=value)
        assert game.view()["rules"]["switches"][switch] == value
