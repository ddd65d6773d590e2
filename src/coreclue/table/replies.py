"""The answer to a command, holding only what its seat may see."""

from collections.abc import Sequence
from typing import Any

from coreclue.model.attempt import GM
from coreclue.model.character import Character
from coreclue.model.errors import Refusal
from coreclue.model.events import AnyEvent, Concluded, Remark, Rolled, Won
from coreclue.model.state import State
from coreclue.rules import counters

Reply = dict[str, Any]


def characters(state: State, seat: str) -> dict[str, dict[str, Any]]:
    shown = state.characters.values() if seat == GM else filter(None, [state.characters.get(seat)])
    return {character.name: _with_counters(state, character, seat) for character in shown}


def _with_counters(state: State, character: Character, seat: str) -> dict[str, Any]:
    any_counters = character.counters or state.ruleset.counters
    own = counters.held_by(state, character, secrets=seat == GM) if any_counters else []
    return numbers(character) | {"counters": counters.levels(own)} if own else numbers(character)


def numbers(character: Character) -> dict[str, Any]:
    """A character's numbers, as replies give them. The dictionaries are the game's own: never change them."""
    effects = character.effects
    return {
        "ratings": character.ratings,
        "pools": character.pools,
        "conditions": [effect.key for effect in effects if effect.key] if effects else [],
        "cards": [card.title for _, card in character.hand] if effects else [],
        "pushes": character.pushes,
    } | ({"items": {item.key: item.count for item in character.items}} if character.items else {})


def accepted(state: State, seat: str, events: Sequence[AnyEvent]) -> Reply:
    outcomes = [_outcome(state, seat, event) for event in events if isinstance(event, (Won, Concluded))]
    return {
        "ok": True,
        "rolls": [
            roll for event in events if isinstance(event, Rolled) and (roll := _roll(state, seat, event))
        ],
        "outcome": outcomes[-1] if outcomes else None,
        # A roll that the GM has yet to give a Difficulty waits on no character.
        "waiting": [
            {"id": prompt.id, "who": state.characters[prompt.who].name, "kind": prompt.kind}
            for prompt in state.prompts.values()
            if seat in (GM, prompt.seat) and prompt.kind != "difficulty"
        ],
        "warnings": [e.text for e in events if isinstance(e, Remark) and e.kind == "warning" and seat == GM],
        "characters": characters(state, seat),
        "counters": counters.levels(counters.shared(state, secrets=seat == GM)),
    }


def _outcome(state: State, seat: str, event: Won | Concluded) -> dict[str, Any]:
    if isinstance(event, Won):
        return {"winner": state.characters[event.who].name}
    if event.result:
        return {"result": event.result, "total": event.total}
    # A fight's total would give its Difficulty away.
    return {"victory": event.victory} | (
        {"total": event.total} if seat == GM or state.ruleset.switches.show_difficulty else {}
    )


def _roll(state: State, seat: str, event: Rolled) -> dict[str, Any] | None:
    attempt = event.attempt
    roller = state.characters[attempt.who]
    if roller.foe and seat != GM:
        return None
    roll = {"who": roller.name, "ability": attempt.ability, "die": attempt.die, "total": attempt.total}
    if seat == GM or attempt.difficulty_is_open(state.ruleset):
        roll["difficulty"] = attempt.needed
    return roll | {"success": attempt.success}


def refused(state: State, seat: str, refusal: Refusal) -> Reply:
    return {
        "ok": False,
        "error": refusal.code,
        "message": refusal.message,
        "forceable": refusal.forceable,
        "characters": characters(state, seat),
        "counters": counters.levels(counters.shared(state, secrets=seat == GM)),
    }
