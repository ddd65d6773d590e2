"""One character's test, spend or Push, made for another."""

from msgspec.structs import replace

from coreclue.model.attempt import Simple
from coreclue.model.character import Character, Effect
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.rules.effects import hand, offers, retries, triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play


def aimed_at(play: Play, name: str | None, card: str | None) -> tuple[Character | None, str]:
    """The patient, if one is named, and the id of their card to treat, if one is named."""
    patient = play.named(name) if name else None
    if patient is None or card is None:
        return patient, ""
    if patient.foe and not play.by_gm:
        raise Refusal("forbidden", "Only the GM knows what cards a foe holds.")
    return patient, hand.held_called(patient, card)[0].id


def difficulty_of(state: State, patient: Character, ability: str, card: str) -> int | None:
    """The Difficulty of treating the named card, or else the first card that this ability can treat."""
    for effect, _ in patient.hand:
        if card and card != effect.id:
            continue
        for cure in offers.cures(state, patient, effect):
            if cure.difficulty is not None and state.ruleset.among(ability, cure.aid):
                return Evaluator(state, patient, effect).amount(cure.difficulty)
    return None


def card_helped(state: State, aid: Happening) -> str:
    """The id of the card that the aid is enough for: the one that it names, or else the oldest."""
    patient = state.characters[aid.who[0]]
    for effect, _ in patient.hand:
        if aid.treats not in ("", effect.id):
            continue
        trial, facts = replace(aid, treats=effect.id), Evaluator(state, patient, effect)
        if any(triggers.matches(cure, trial, facts) for cure in offers.cures(state, patient, effect)):
            return effect.id
    return ""


def _tested_for(state: State, patient: Character, ability: str, card: str) -> list[Effect]:
    """The named card, or else each of theirs, if a test of this ability could treat it now."""
    return [
        effect
        for effect, _ in patient.hand
        if card in ("", effect.id)
        and any(
            cure.points is None and not cure.pushed and state.ruleset.among(ability, cure.aid)
            for cure in offers.cures(state, patient, effect)
        )
    ]


def least_spend(play: Play, healer: Character, ability: str, purpose: Simple) -> int:
    """The least that a test for a patient may spend under the retry rule. Refuses if no try is left."""
    treatable = (
        _tested_for(play.state, play[purpose.patient], ability, purpose.treating) if purpose.patient else []
    )
    if not treatable:
        return 0
    easiest = min(treatable, key=lambda effect: retries.least_spend(effect, healer.id))
    play.object("spend_more", retries.objection(easiest, healer, ability, play.pool(healer.id, ability)))
    return 0 if play.force else retries.least_spend(easiest, healer.id)


def give(play: Play, aid: Happening) -> None:
    """Treats one card: the one named, or the oldest that the aid is enough for. Records a test that is not."""
    if aid.attempt and not card_helped(play.state, aid):
        for effect in _tested_for(play.state, play[aid.who[0]], aid.ability, aid.treats):
            retries.note_failure(play, aid.who[0], effect.id, aid.healer, aid.attempt.spend or 0)
    announce(replace(aid, treats=aid.treats or card_helped(play.state, aid)), play)
