"""Which commands a game has any use for. The GM's palette lists only those."""

from collections.abc import Callable

from coreclue.model.commands import COMMANDS
from coreclue.model.ruleset import Ruleset


def _has_pools(rules: Ruleset) -> bool:
    return not rules.system.dice_ratings


def _tests_a_loss(rules: Ruleset, paradox: bool) -> bool:
    tested = [role for role, track in rules.tracks.items() if track.bands and role != "health"]
    return any((role == "chronal") == paradox for role in tested)


# What a command needs of the ruleset, beyond the kind of game that it names itself.
NEEDS: dict[str, Callable[[Ruleset], object]] = {
    **dict.fromkeys(("spend", "help", "adjust", "refresh", "contest", "showdown", "end_fight"), _has_pools),
    **dict.fromkeys(("chase", "change_chase", "end_chase"), _has_pools),
    **dict.fromkeys(("push", "give_push"), lambda rules: rules.switches.pushes),
    **dict.fromkeys(("add_foe", "heal"), lambda rules: rules.system.turn_based_fights),
    **dict.fromkeys(("spotlight", "attend", "roll_call", "seat"), lambda rules: not rules.system.solo),
    "stability_test": lambda rules: _tests_a_loss(rules, paradox=False),
    "paradox_test": lambda rules: _tests_a_loss(rules, paradox=True),
    "hazard": lambda rules: rules.deck.hazards or rules.system.harm_cards,
    "write_hazard": _has_pools,
    "hunker_down": lambda rules: rules.quickshock.scrounger in rules.abilities,
    "plan_fight": lambda rules: rules.quickshock.planner,
    "move_point": lambda rules: any(each.moves_points for each in rules.conditions.values()),
    "call_drive": lambda rules: rules.drives,
    "edit_list": lambda rules: rules.lists,
    "spend_counter": lambda rules: any(each.pool for each in rules.counters.values()),
    "test_counter": lambda rules: any(each.test for each in rules.counters.values()),
    "stitch": lambda rules: rules.switches.stitches,
    "time_out": lambda rules: rules.switches.time_outs,
    "assign": lambda rules: any(rules.ability(name).never_refreshes for name in rules.abilities),
    "train": lambda rules: any(rules.ability(name).needs_training for name in rules.abilities),
}


def commands_of(ruleset: Ruleset) -> list[str]:
    """The names of the commands that this game has, as its switches stand now."""
    return [
        do
        for do, command in COMMANDS.items()
        if command.game_needed in ("", ruleset.game) and (do not in NEEDS or NEEDS[do](ruleset))
    ]
