"""The figures and facts of a ruleset that the look-up's entries name. Each is read from the rule that applies it."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict

from coreclue.model.character import Character, Sheet
from coreclue.model.names import counted, listed
from coreclue.model.ruleset import Act, Ruleset, Track
from coreclue.model.setting import Change
from coreclue.model.state import State
from coreclue.rules import (
    ability_tests,
    building,
    changes,
    clock,
    group,
    hazards,
    healing,
    helping,
    illness,
    improvement,
    pools,
    refreshes,
    roll,
    stitches,
    toll_tests,
)
from coreclue.rules.available import commands_of
from coreclue.rules.effects.active_rules import final_at
from coreclue.rules.fights import arms, blows, manoeuvres
from coreclue.rules.quickshock import brawls, fights, planning
from coreclue.rules.timers import HOUR
from coreclue.table.figures import figure, signed

Figures = dict[str, object]

_FIXED: Figures = {
    "usual_difficulty": roll.USUAL_DIFFICULTY,
    "strain_floor": signed(roll.STRAIN_FLOOR),
    "usual_task": ability_tests.USUAL_TASK,
    "lucky_points": ability_tests.LUCKY_POINTS,
    "usual_toll": toll_tests.USUAL_TOLL,
    "cannot_keep_up": helping.CANNOT_KEEP_UP,
    "stitch_refreshes": stitches.REFRESHES,
    "teamwork_cost": stitches.TEAMWORK_COST,
    "time_out_pools": refreshes.TIME_OUT_POOLS,
    "time_out_wait": refreshes.TIME_OUT_WAIT,
    "time_out_hours": refreshes.TIME_OUT_LASTS // HOUR,
    "reload_difficulty": manoeuvres.RELOAD_DIFFICULTY,
    "base_escape": manoeuvres.BASE_ESCAPE,
    "block_cost": manoeuvres.BLOCK_COST,
    "finish_cost": blows.FINISH_COST,
    "frail": blows.FRAIL,
    "heals_each_day": clock.HEALS_EACH_DAY,
    "bleeds_every": pools.BLEEDS_EVERY,
    "stabilize_cost": healing.STABILIZE_COST,
    "cure_takes": illness.CURE_TAKES,
    "hunker_difficulty": hazards.HUNKER_DIFFICULTY,
    "best_margin": fights.BEST_MARGIN,
    "brawl_toll": brawls.TOLL,
    "surviving": brawls.SURVIVING,
    "big_margin": planning.BIG_MARGIN,
    "push_bonus": planning.PUSH_BONUS,
    "cherry_at": building.CHERRY_AT,
    "first_dice": building.FIRST_DICE,
    "exotic_cost": building.EXOTIC_SURCHARGE + 1,
    "ticks": improvement.TICKS_FOR_A_DIE,
    "most_dice": improvement.MOST_DICE,
    "most_nerve": improvement.MOST_NERVE,
}


def figures(state: State) -> Figures:
    ruleset = state.ruleset
    return {
        **_FIXED,
        **asdict(ruleset.switches),
        **{f"can {do}": True for do in commands_of(ruleset)},
        **{f"has {key}": True for key in ruleset.conditions},
        **{f"chase_{name}": value for name, value in asdict(ruleset.chase).items()},
        **_game(ruleset),
        **_harm(ruleset),
        **_arms(ruleset),
        **_quickshock(ruleset),
        **_characters(ruleset),
        "final": final_at(state),
        "drives": "\n".join(
            (f"On a {name} call, follow" if len(ruleset.drives) > 1 else "Follow")
            + f" it and you {described(state, call.follow) or 'gain nothing'};"
            f" resist it and you {described(state, call.resist) or 'lose nothing'}."
            for name, call in ruleset.drives.items()
        ),
    }


def named(ruleset: Ruleset, abilities: Iterable[str], joiner: str = "and") -> str:
    """Abilities, by this game's names for them."""
    return listed(list(dict.fromkeys(ruleset.ability(name).name for name in abilities if name)), joiner)


def pairs(values: Mapping[str, object], between: str = ", ") -> str:
    return between.join(f"{name} {value}" for name, value in values.items())


def bands(ruleset: Ruleset, track: Track) -> str:
    lines = sorted(track.bands.items(), key=lambda band: -band[1])
    return listed([f"{ruleset.conditions[key].label} at {figure(line)}" for key, line in lines])


def described(state: State, change: Change) -> str:
    """What a change does to nobody in particular: someone with every ability, whose first stands for any pool."""
    ratings = dict.fromkeys(("in one general pool", *state.ruleset.abilities), 1)
    return changes.describe(
        state, Character(id="", name="", ratings=ratings, pools=ratings), change, in_full=True
    )


def _game(ruleset: Ruleset) -> Figures:
    system, roles, switches = ruleset.system, ruleset.roles, ruleset.switches
    stores = [name for name in ruleset.abilities if ruleset.ability(name).never_refreshes]
    lasting = [track.ability for track in ruleset.tracks.values() if not track.refills]
    return {
        "ruleset": ruleset.name,
        "system": system.title,
        "pools": not system.dice_ratings,
        "dice": system.dice_ratings,
        "turns": system.turn_based_fights,
        "harm_cards": system.harm_cards,
        "solo": system.solo,
        "plain_push": system.plain_push,
        "interval": counted(max(switches.interval_scenes, 1), "scene"),
        **{
            role: named(ruleset, [getattr(roles, role)])
            for role in ("dodge", "melee", "shooting", "search", "fleeing")
        },
        "daily": named(ruleset, roles.daily_refresh),
        "stores": named(ruleset, stores, "or"),
        "never_refill": named(ruleset, [*stores, *lasting]),
        "training": named(ruleset, ruleset.one_two_one.training),
        "by_sides": switches.initiative == "sides",
        "by_rating": switches.initiative == "rating",
        "by_pool": switches.initiative == "pool",
        "by_nominating": switches.initiative == "nominate",
    }


def _harm(ruleset: Ruleset) -> Figures:
    health, stability = (ruleset.tracks.get(role, Track("")) for role in ("health", "stability"))

    def forbidding(act: Act) -> str:
        return listed([each.label for each in ruleset.conditions.values() if act in each.forbids], "or")

    return {
        "wounds": bool(health.bands),
        "health": named(ruleset, [health.ability]),
        "health_bands": bands(ruleset, health),
        "medic": named(ruleset, [health.healer]),
        "medic_heals": health.heals,
        "medic_heals_self": health.heals_self,
        "medic_kit": health.kit,
        "stability": named(ruleset, [stability.ability]),
        "shrink": named(ruleset, [stability.healer]),
        "has mentally_ill": "mentally_ill" in stability.bands,
        "stop_acting": forbidding("act"),
        "stop_fighting": forbidding("fight"),
        "stop_spending": forbidding("investigative_spend"),
    }


def _arms(ruleset: Ruleset) -> Figures:
    common = {name: weapon for name, weapon in ruleset.weapons.items() if not weapon.ability}
    hurting = {name: signed(it.damage) for name, it in common.items() if not (it.stun or it.disrupts)}
    armor = {
        f"{name} armor stops": listed([f"{points} from {arms.HARMS[harm]}" for harm, points in stops.items()])
        for name, stops in ruleset.armor.items()
    }
    spots = {
        name: f"+{spot.harder}" + f" (+{spot.damage} damage)" * bool(spot.damage)
        for name, spot in ruleset.called_shots.items()
    }
    return {
        "weapons": pairs(hurting),
        "weapon_names": ", ".join(f"{name} damage" for name in hurting),
        "armor": pairs(armor, "; "),
        "ranges": pairs(ruleset.ranges),
        "spots": pairs(spots, "; "),
        "stuns": len(hurting) < len(common),
        "stun_weapons": pairs({name: weapon.stun for name, weapon in common.items() if weapon.stun}),
        "disruptors": any(weapon.disrupts for weapon in common.values()),
    }


def _quickshock(ruleset: Ruleset) -> Figures:
    rules = ruleset.quickshock
    classes = rules.challenge_tables.get(ruleset.switches.challenge_table, {})
    supports = {
        "treats": "treat",
        "steadies": "steady",
        "shields": "shield",
        "traps": "trap",
        "artillery": "artillery",
    }
    return {
        "objectives": listed(list(rules.objectives), "or"),
        "toll_pools": named(ruleset, rules.toll_pools),
        "hunker_pools": named(ruleset, rules.hunker_pools),
        "scrounger": named(ruleset, [rules.scrounger]),
        "planner": named(ruleset, [rules.planner]),
        "planner_push": named(ruleset, [rules.planner_push]),
        "foe_classes": pairs({name: "/".join(map(str, row)) for name, row in classes.items()}, "; "),
        **{
            figure: named(ruleset, (name for name, its in rules.supports.items() if its == kind), "or")
            for figure, kind in supports.items()
        },
    }


def _characters(ruleset: Ruleset) -> Figures:
    system, kinds = ruleset.system, {template.kind for template in ruleset.templates.values()}
    players = 1 if system.solo else ruleset.switches.regular_players or group.USUAL_PLAYERS
    build, own = building.tally(ruleset, Sheet(""), players), set(map(ruleset.identity, ruleset.abilities))
    return {
        "players": players,
        "general_points": build.general_budget,
        "investigative_points": build.investigative_budget,
        "free_points": listed(
            [f"{points} {name}" for name, points in building.free_points(ruleset, Sheet("")).items()]
        ),
        "second_highest": system.second_highest_rule,
        "banks": system.banks_build_points,
        "by_session": system.improvement_by_session,
        "rated": system.investigative_ratings,
        "investigative_cost": system.investigative_cost,
        "occupations": "occupation" in kinds,
        "kits": "kit" in kinds,
        "nerve": named(ruleset, ruleset.one_two_one.nerve),
        "trained": named(
            ruleset, (name for name in ruleset.abilities if ruleset.ability(name).needs_training)
        ),
        "cherries": "\n".join(
            f"{named(ruleset, [cherry.ability])}, {name}: {cherry.description}"
            for name, cherry in ruleset.cherries.items()
            if ruleset.identity(cherry.ability) in own
        ),
    }
