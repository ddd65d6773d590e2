"""The palette lists only the commands that a game has."""

import pytest

from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.commands import COMMANDS
from coreclue.rules.available import NEEDS, commands_of


@pytest.mark.parametrize(
    ("ruleset", "has", "lacks"),
    [
        ("standard", "attack spend stability_test hazard", "push paradox_test stitch time_out assign train"),
        ("spy", "assign", "stitch"),
        ("mythos", "train stability_test", "paradox_test"),
        ("space-opera", "time_out", "stability_test"),
        ("time-travel", "paradox_test stitch", "stability_test"),
        ("quickshock", "push quick_fight hazard end_fight", "attack heal add_foe stability_test challenge"),
        ("one-2-one", "push challenge test", "spend help refresh hazard heal end_fight hunker_down"),
    ],
)
def test_a_game_has_its_own_commands(ruleset, has, lacks):
    commands = set(commands_of(load_ruleset(ruleset)))
    assert set(has.split()) <= commands
    assert not set(lacks.split()) & commands


def test_a_switch_brings_its_commands(game):
    game.do("set_switch", switch="pushes", value=2)
    assert "push" in commands_of(game.table.state.ruleset)


def test_every_command_is_in_some_bundled_game():
    assert {do for name in bundled_rulesets() for do in commands_of(load_ruleset(name))} == set(COMMANDS)
    assert set(NEEDS) - {"give_push"} <= set(COMMANDS)
