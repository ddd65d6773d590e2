"""What held cards are doing right now: their modifiers, bans and weights."""

from collections.abc import Iterator
from typing import Literal

from coreclue.model.attempt import Attempt, AvoidHazard, Challenge, Modifier, ResistStun, Simple
from coreclue.model.character import Character, Effect
from coreclue.model.effect import Ban, Card, DeckName, Rule
from coreclue.model.state import State
from coreclue.rules import attendance, conditions
from coreclue.rules.effects.evaluate import Evaluator, is_open

InForce = Iterator[tuple[Effect, Card, Rule]]


def left_of(state: State, who: str) -> str | None:
    """The next investigator on the roster who takes part. The roster is the seating order."""
    ids = [c.id for c in state.party if c.id == who or attendance.takes_part(state, c)]
    return ids[(ids.index(who) + 1) % len(ids)] if who in ids and len(ids) > 1 else None


def in_force(state: State, holder: Character, spent: bool = False) -> InForce:
    """The standing rules of their own cards that are open and whose conditions hold."""
    for effect, card in holder.cards:
        for place, rule in enumerate(card.rules):
            if (
                not rule.on
                and is_open(effect, place, rule)
                and Evaluator(state, holder, effect, spent=spent).allows(rule)
            ):
                yield effect, card, rule


def rules_affecting(
    state: State, who: str, patient: str | None = None, spent: bool = False
) -> Iterator[tuple[Character, Effect, Card, Rule]]:
    """The standing rules, from anyone's cards, that apply to this character."""
    me = state.characters[who]
    for holder in (me,) if me.foe else state.characters.values():
        if not holder.effects or holder.foe != me.foe or conditions.gone(state.ruleset, holder):
            continue
        mine = holder.id == who
        if not mine and attendance.is_away(holder):
            continue
        reaches = {
            "you": mine,
            "others": not mine,
            "everyone": True,
            "left": left_of(state, holder.id) == who,
        }
        reaches |= {"healer": patient == holder.id and not mine}
        yield from ((holder, *each) for each in in_force(state, holder, spent) if reaches.get(each[2].to))


def hazard_of(attempt: Attempt) -> str:
    return attempt.purpose.deck if isinstance(attempt.purpose, AvoidHazard) else "neither"


def is_challenge(attempt: Attempt) -> bool:
    return isinstance(attempt.purpose, Challenge) and not attempt.purpose.quick


def modifiers(state: State, attempt: Attempt) -> tuple[Modifier, ...]:
    """What cards add to the result of this roll."""
    if not state.cards_held:
        return ()
    patient = attempt.purpose.patient if isinstance(attempt.purpose, Simple) else None
    found: dict[tuple[str, int], Modifier] = {}
    for holder, effect, card, rule in rules_affecting(state, attempt.who, patient, bool(attempt.spend)):
        fits = rule.hazard in (None, hazard_of(attempt)) and (is_challenge(attempt) or not rule.challenge)
        if rule.modify is not None and fits and state.ruleset.among(attempt.ability, rule.of):
            amount = Evaluator(state, holder, effect).amount(rule.modify)
            # Copies that do not stack share a key, so only one counts.
            found[card.title, len(found) if rule.stacks else -1] = Modifier(card.title, amount, effect.id)
    return tuple(modifier for modifier in found.values() if modifier.amount)


def difficulties(state: State, attempt: Attempt) -> tuple[Modifier, ...]:
    """What cards add to the Difficulty of this roll."""
    if not state.cards_held:
        return ()
    rules = ((card, rule) for _, _, card, rule in rules_affecting(state, attempt.who) if rule.harder)
    stun = isinstance(attempt.purpose, ResistStun)
    return tuple(
        Modifier(card.title, rule.harder)
        for card, rule in rules
        if (stun if "Stun" in rule.of else state.ruleset.among(attempt.ability, rule.of))
    )


def total(
    state: State, character: Character, number: Literal["threshold", "armor", "refund"], ability: str = ""
) -> int:
    """The sum of what cards add to their Hit Threshold, Armor or refund."""
    summed, best = 0, dict[str, int]()
    for _, _, card, rule in rules_affecting(state, character.id):
        amount: int = getattr(rule, number)
        if not amount or (ability and not state.ruleset.among(ability, rule.of)):
            continue
        if rule.stacks:
            summed += amount
        else:
            best[card.title] = max(best.get(card.title, amount), amount, key=abs)
    return summed + sum(best.values())


def toll(state: State, character: Character) -> int:
    return sum(rule.toll for *_, rule in rules_affecting(state, character.id))


def banned_by(state: State, character: Character, ban: Ban, ability: str = "") -> str | None:
    """The title of a card that forbids them to do this, if one does."""
    if not state.cards_held:
        return None
    for _, _, card, rule in rules_affecting(state, character.id):
        covers = state.ruleset.among(ability, rule.of) if ability else not rule.of
        helpless = "acting" in rule.forbid and ban in ("tests", "pushes", "fights", "attacks")
        if helpless or (ban in rule.forbid and covers):
            return card.title
    return None


def objection(state: State, character: Character, ban: Ban, ability: str, deed: str) -> str | None:
    title = banned_by(state, character, ban, ability)
    if title and character.foe:
        # A player may be the one refused, and a foe's cards are secret.
        return f"{character.name} cannot {deed} just now."
    return title and f"{character.name} cannot {deed}, because of {title}."


def spend_ban(state: State, character: Character, ability: str, points: int) -> str | None:
    if not points or not state.cards_held:
        return None
    parity: Ban = "odd spends" if points % 2 else "even spends"
    deed = f"spend {points} {ability}"
    return objection(state, character, "spends", ability, deed) or objection(
        state, character, parity, ability, deed
    )


def discard_ban(state: State, holder: Character, effect: Effect) -> str | None:
    assert effect.card
    kinds = {"Injury", "Shock"} if effect.card.combo else {effect.card.deck.title()}
    for _, other, card, rule in rules_affecting(state, holder.id):
        if "discards" in rule.forbid and other.id != effect.id and (not rule.of or kinds & set(rule.of)):
            return f"{holder.name} cannot discard {effect.card.title}, because of {card.title}."
    return None


def refreshed(state: State, character: Character, ability: str, points: int) -> int:
    """How many points of a refresh they get, after their cards have reduced or banned it."""
    if not state.cards_held:
        return points
    if banned_by(state, character, "refreshes", ability):
        return 0
    rules = (rule for *_, rule in rules_affecting(state, character.id) if rule.less_refreshed)
    return points - sum(rule.less_refreshed for rule in rules if state.ruleset.among(ability, rule.of))


def weight(state: State, holder: Character, effect: Effect) -> dict[DeckName, int]:
    """How much a held card counts toward the Final card, in each deck."""
    assert effect.card
    counts: dict[DeckName, int] = {"injury": 1, "shock": 1} if effect.card.combo else {effect.card.deck: 1}
    for each, _, rule in in_force(state, holder):
        if each.id == effect.id and rule.counts_as is not None:
            counts = rule.counts_as
    return counts


def burden(state: State, holder: Character, deck: DeckName) -> int:
    """How much their whole hand counts toward the Final card of this deck."""
    return sum(weight(state, holder, effect).get(deck, 0) for effect, _ in holder.hand)


def final_at(state: State) -> int:
    """Which card is the Final one: the third, or the fourth in Forgiving mode."""
    return 4 if state.ruleset.switches.forgiving else 3


def nonlethal(state: State, holder: Character, effect: Effect) -> bool:
    return any(rule.nonlethal and each.id == effect.id for each, _, rule in in_force(state, holder))
