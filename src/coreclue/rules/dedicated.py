"""Dedicated pools on a roll. Their points are pledged with the spend, and paid only when the die is rolled."""

from coreclue.model.attempt import Attempt, Modifier, Prompt
from coreclue.model.errors import Refusal
from coreclue.model.events import ItemsChanged
from coreclue.model.item import Item
from coreclue.model.names import find
from coreclue.model.state import State
from coreclue.model.steps import ChaseSpend, Commitment, SealedSpend
from coreclue.rules.effects import active_rules
from coreclue.rules.play import Play


def pools_for(state: State, who: str, ability: str) -> list[Item]:
    """Their dedicated pools that can be drawn on for a roll of this ability."""
    holder = state.characters[who]
    held = [item for item in holder.items if item.ability and state.ruleset.same(item.ability, ability)]
    return [] if not held or active_rules.banned_by(state, holder, "spends", ability) else held


def ability_asked(state: State, prompt: Prompt) -> str:
    """The ability of the roll that this prompt asks a spend for, if it does."""
    match prompt.paused:
        case Attempt(stage="spend", ability=ability):
            return ability
        case SealedSpend() if state.showdown and not (state.showdown.bidding or state.showdown.kept):
            return state.showdown.ability
        case Commitment() if state.quick:
            return state.quick.turns[prompt.who].ability
        case ChaseSpend() if state.chase:
            return state.chase.entrants[prompt.who].ability
    return ""


def pledge(play: Play, who: str, ability: str, draw: dict[str, int]) -> None:
    """Promises these points to their next roll of the ability, in place of any promised before."""
    holder = play[who]
    if not (holder.items or draw):
        return
    offered, points = pools_for(play.state, who, ability), {}
    for name, wanted in draw.items():
        item = next((each for each in offered if find(name, (each.key, each.name))), None)
        if item is None:
            raise Refusal("wrong_choice", f'{holder.name} has no dedicated pool "{name}" for this roll.')
        if wanted > item.count:
            raise Refusal("not_enough_points", f"{holder.name} has {item.label}, and cannot spend {wanted}.")
        points[item.key] = wanted
    _set(
        play,
        who,
        [each.but(pledged=points.get(each.key, 0)) if each in offered else each for each in holder.items],
    )


def pay(play: Play, attempt: Attempt) -> Attempt:
    """Takes the points that were pledged, as far as they are still there, and adds them to the roll."""
    if not play[attempt.who].items:
        return attempt
    offered = pools_for(play.state, attempt.who, attempt.ability)
    paid = {item: min(item.pledged, item.count) for item in offered if item.pledged}
    left = (
        each.but(count=each.count - paid[each], pledged=0) if each in paid else each
        for each in play[attempt.who].items
    )
    _set(play, attempt.who, [each for each in left if each.count])
    return attempt.but(
        bonuses=(*attempt.bonuses, *(Modifier(item.name, points) for item, points in paid.items()))
    )


def release(play: Play) -> None:
    """Forgets what was pledged to rolls that have been called off."""
    for holder in () if play.state.prompts else play.state.characters.values():
        if any(item.pledged for item in holder.items):
            _set(play, holder.id, [item.but(pledged=0) for item in holder.items])


def _set(play: Play, who: str, items: list[Item]) -> None:
    if tuple(items) != play[who].items:
        play.emit(ItemsChanged(who, tuple(items)))
