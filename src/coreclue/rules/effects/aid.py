"""One character's test, spend or Push, made for another."""

from msgspec.structs import replace

from coreclue.model.character import Character
from coreclue.model.errors import Refusal
from coreclue.model.state import State
from coreclue.rules.effects import hand, offers, triggers
from coreclue.rules.effects.evaluate import Reckoning
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play


def aimed_at(play: Play, name: str | None, card: str | None) -> tuple[Character | None, str]:
    """Whom it is for, if anyone, and the id of the card of theirs that it is to treat, if one is named."""
    patient = play.named(name) if name else None
    if patient is None or card is None:
        return patient, ""
    if patient.foe and not play.by_gm:
        raise Refusal("forbidden", "Only the GM knows what cards a foe holds.")
    return patient, hand.held_called(patient, card)[0].id


def difficulty_of(state: State, patient: Character, ability: str, card: str) -> int | None:
    """What the card, or else their first that this ability can treat, asks for."""
    for effect, _ in patient.hand:
        if card and card != effect.id:
            continue
        for cure in offers.cures(state, patient, effect):
            if cure.difficulty is not None and state.ruleset.among(ability, cure.aid):
                return Reckoning(state, patient, effect).amount(cure.difficulty)
    return None


def card_helped(state: State, aid: Happening) -> str:
    """The id of the oldest card that it is enough for, if there is one."""
    patient = state.characters[aid.who[0]]
    for effect, _ in patient.hand:
        trial, facts = replace(aid, treats=effect.id), Reckoning(state, patient, effect)
        if any(triggers.matches(cure, trial, facts) for cure in offers.cures(state, patient, effect)):
            return effect.id
    return ""


def give(play: Play, aid: Happening) -> None:
    """It treats one card: the one named, or the oldest that it is enough for."""
    announce(replace(aid, treats=aid.treats or card_helped(play.state, aid)), play)
