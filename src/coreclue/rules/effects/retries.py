"""The retry rule for tests made to be rid of a card: after a failure, the next try must spend more.

A card records each character's last failed try until a scene or an interval ends, or time passes.
"""

from coreclue.model.character import Character, Effect
from coreclue.model.events import EffectChanged
from coreclue.rules.play import Play

_TRIED = "tried."


def least_spend(effect: Effect, tester: str) -> int:
    """The least that this character may spend on a test against the card."""
    return effect.progress.get(_TRIED + tester, 0)


def note_failure(play: Play, holder: str, card: str, tester: str, spend: int) -> None:
    if effect := play[holder].effect(card):
        play.emit(EffectChanged(holder, effect.but(progress=effect.progress | {_TRIED + tester: spend + 1})))


def _one_try_each(effect: Effect) -> bool:
    return bool(effect.card and any("second treatments" in rule.forbid for rule in effect.card.rules))


def forget_failures(play: Play, holder: str, card: str) -> None:
    """Lets everyone try afresh, unless the card allows one try each."""
    if (effect := play[holder].effect(card)) and not _one_try_each(effect):
        progress = {key: value for key, value in effect.progress.items() if not key.startswith(_TRIED)}
        if progress != effect.progress:
            play.emit(EffectChanged(holder, effect.but(progress=progress)))


def objection(effect: Effect, tester: Character, ability: str, pool: int) -> str | None:
    """Why this character cannot try again, if they cannot."""
    least = least_spend(effect, tester.id)
    if least and effect.card and _one_try_each(effect):
        return f"{tester.name} has had their one try at treating {effect.card.title}."
    if least > max(pool, 0):
        return f"Trying again now takes {least} {ability}, and {tester.name} has {max(pool, 0)}."
    return None
