"""Hurt, Shaken and the rest: gaining them, losing them, and what they stop."""

from coreclue.model.attempt import Modifier
from coreclue.model.character import Character, Effect
from coreclue.model.events import EffectGained, EffectLost
from coreclue.model.ruleset import Act, Condition, Ruleset
from coreclue.model.state import State
from coreclue.rules.play import Play
from coreclue.rules.timers import clear_timers

_CANNOT: dict[Act, str] = {
    "act": "act",
    "fight": "fight",
    "investigative_spend": "spend investigative points",
}


def held(ruleset: Ruleset, character: Character) -> dict[str, Condition]:
    effects, known = character.effects, ruleset.conditions
    return {effect.key: known[effect.key] for effect in effects if effect.key in known} if effects else {}


def labels(ruleset: Ruleset, character: Character) -> list[str]:
    conditions = held(ruleset, character)
    hidden = {key for condition in conditions.values() for key in condition.hides}
    return [condition.label for key, condition in conditions.items() if key not in hidden]


def gain(play: Play, who: str, key: str) -> None:
    if not play[who].has(key):
        play.emit(EffectGained(who, Effect(key)))


def lose(play: Play, who: str, key: str) -> None:
    for effect in play[who].effects:
        if effect.key == key:
            play.emit(EffectLost(who, effect))
    if key == "unconscious":
        clear_timers(play, who, "wake")


def gone(ruleset: Ruleset, character: Character) -> bool:
    """Whether they are out of the story for good."""
    return bool(character.effects) and any(condition.final for condition in held(ruleset, character).values())


def living(state: State) -> list[Character]:
    """The investigators who are still in the story."""
    return [character for character in state.party if not gone(state.ruleset, character)]


def cannot(ruleset: Ruleset, character: Character, act: Act = "act") -> str | None:
    """Why they cannot do this, if they cannot: a condition forbids it, or their player is away."""
    for condition in sorted(
        held(ruleset, character).values(), key=lambda c: (not c.final, "act" not in c.forbids)
    ):
        if act in condition.forbids or "act" in condition.forbids:
            return f"{character.name} is {condition.label} and cannot {_CANNOT[act]}."
    return f"{character.name} is not here tonight." if character.away else None


def penalties(ruleset: Ruleset, character: Character) -> tuple[Modifier, ...]:
    return tuple(Modifier(c.label, c.difficulty) for c in held(ruleset, character).values() if c.difficulty)


def lapse_brief(play: Play) -> None:
    """Ends the conditions that last a round or less."""
    for until in ("round", "turn", "test"):
        lapse(play, until)


def lapse(play: Play, until: str, *who: str) -> None:
    """Ends the conditions that last only so long; with nobody named, everyone's."""
    for id in who or list(play.state.characters):
        for key, condition in held(play.ruleset, play[id]).items():
            if condition.until == until:
                lose(play, id, key)
