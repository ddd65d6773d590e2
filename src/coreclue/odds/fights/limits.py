"""What the solvers cannot follow in a fight, and what no method counts. A test holds every field to these lists."""

from collections.abc import Iterator, Sequence

from coreclue.model.character import Character
from coreclue.model.effect import Card, Rule, Trigger
from coreclue.model.state import State
from coreclue.odds.fights.tactics import BRIEF, Tactic
from coreclue.rules import conditions
from coreclue.rules.fights import ammunition, arms

# By field: how to name it beside the answer, when a fighter or the game has it.
FIELDS_LEFT_OUT = {
    "notes": "anything in the notes on {name}",
    "alertness": "who surprises whom",
    "stealth": "who surprises whom",
    "lists": "points regained from contacts, allies and the like",
}
SWITCHES_LEFT_OUT = {"called_shots": "called shots", "stitches": "Stitches"}

_MOMENTS = ("fight start", "round end", "turn end", "wounded")
_BANS = {"acting", "tests", "spends", "odd spends", "even spends", "fights", "feeling", "attacks", "actions"}


def left_out(state: State, fighters: Sequence[tuple[str, Character, Tactic | None]]) -> list[str]:
    """What these fighters, each with the name to show, have that no method uses."""
    ruleset = state.ruleset
    found = [words for switch, words in SWITCHES_LEFT_OUT.items() if getattr(ruleset.switches, switch)]
    found += [f"turning from Health to {ruleset.tracks[role].ability}, or back" for role in ruleset.defenses]
    for name, fighter, tactic in fighters:
        # An investigator's notes are about their past.
        fields = (
            field
            for field in FIELDS_LEFT_OUT
            if getattr(fighter, field) and (fighter.foe or field != "notes")
        )
        found += [FIELDS_LEFT_OUT[field].format(name=name) for field in fields]
        found += [f"{name}’s {item.label}" for item in fighter.items if item.ability]
        found += [f"choosing to use {card.title}" for _, card in fighter.hand if _waits_for_a_tap(card)]
        found += [
            f"{name}’s {title}"
            for title, weapon in arms.armory(ruleset, fighter).items()
            if (weapon.fells or (title in fighter.weapons and (weapon.stun or weapon.disrupts)))
            and not (tactic and tactic.swing.weapon == title)
        ]
    return list(dict.fromkeys(found))


def _waits_for_a_tap(card: Card) -> bool:
    return any(
        (rule.on and (rule.on.at == "choice" or rule.on.story or rule.may)) or (rule.when and rule.when.fact)
        for rule in card.rules
    )


def unsolvable(state: State, name: str, fighter: Character, tactic: Tactic | None) -> Iterator[str]:
    """What of theirs changes as the fight goes on, or does more than damage, so that it must be played out."""
    if tactic is None:
        return
    ruleset, swing = state.ruleset, tactic.swing
    tested = (swing.ability, ruleset.tracks["health"].ability)
    for holder in (fighter,) if fighter.foe else state.party:
        for _, card in holder.cards:
            rules = (each for rule in card.rules for each in rule.with_started())
            if any(
                _changes(state, rule, tested) and (holder is fighter or _is_shared(rule)) for rule in rules
            ):
                yield card.title
    yield from (
        each.label for each in conditions.felt(ruleset, fighter) if each.threshold and each.until in BRIEF
    )
    if swing.damage is None or swing.track or arms.armory(ruleset, fighter)[swing.weapon].revolts:
        yield f"{name}’s {swing.weapon}"
    if swing.ranged and not fighter.rating(ruleset, swing.ability) and fighter.attack_bonus is None:
        yield f"{name}’s unskilled shooting"
    if swing.ranged and (ammunition.shots_left(state, fighter) is not None or ammunition.objection(fighter)):
        yield "reloading"
    if fighter.pattern and fighter.marks.get("misses"):
        yield f"{name}’s run of misses"


def _is_shared(rule: Rule) -> bool:
    watches = any(trigger.by != "you" for trigger in _triggers(rule))
    return watches or rule.to != "you" or any(action.to != "you" for action in rule.actions())


def _triggers(rule: Rule) -> Iterator[Trigger]:
    return filter(None, (rule.on, rule.until, *rule.after))


def _changes(state: State, rule: Rule, tested: Sequence[str]) -> bool:
    def is_tested(abilities: tuple[str, ...]) -> bool:
        return any(state.ruleset.among(ability, abilities) for ability in tested)

    if any(each.at in _MOMENTS or (each.test and is_tested(each.test)) for each in _triggers(rule)):
        return True
    varies = any(each and (each.pool or each.spent) for each in (rule.when, rule.unless))
    # The solvers' Consciousness roll is a bare die.
    steadies = rule.modify is not None and state.ruleset.among(tested[-1], rule.of)
    bans = _BANS.intersection(rule.forbid) and is_tested(rule.of)
    return not rule.on and bool(rule.ignores or varies or steadies or bans)
