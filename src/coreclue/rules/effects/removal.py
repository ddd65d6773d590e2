"""Which cards another card can remove or Counter."""

from coreclue.model import amounts
from coreclue.model.character import Character, Effect
from coreclue.model.effect import Card, Names, Removal, Rule
from coreclue.model.state import State
from coreclue.rules.effects import active_rules

_CANNOT_PROTECT = ("starting",)
# The key of a card's progress that holds the `serial` of the card that its `after` waited for.
THAT_CARD = "that card"


def serial(effect: Effect) -> int:
    """The number in a held card's id."""
    return int(effect.id.rpartition("-")[2])


def protected(card: Card) -> bool:
    """Whether it has a tag, such as Mythos, that only a marked Edge can Counter."""
    return any(tag not in _CANNOT_PROTECT for tag in card.tags)


def _penalized(rule: Rule) -> Names:
    """The abilities that the rule penalizes, if any."""
    if rule.on and any(action.kind in ("outcome", "bonus", "roll", "lose") for action in rule.actions()):
        return (*rule.on.test, *rule.on.push)
    lowers = rule.modify is not None and amounts.terms(rule.modify)[0][0] < 0
    if not (lowers or rule.forbid):
        return ()
    return rule.of or ("Investigative" if "pushes" in rule.forbid else "General",)


def _penalizes(state: State, card: Card, filters: Names) -> bool:
    ruleset = state.ruleset
    abilities = [name for name in ruleset.abilities if ruleset.among(name, filters)]
    reaches = (_penalized(rule) for written in card.rules for rule in written.with_started())
    return any(ruleset.among(name, reach) for reach in reaches if reach for name in abilities)


def removable(state: State, holder: Character, removal: Removal, but: str) -> list[tuple[Effect, Card]]:
    """The cards in this hand that the card with the id `but` could remove."""

    def fits(effect: Effect, card: Card) -> bool:
        if removal.that:
            source = holder.effect(but)
            return bool(source and source.progress.get(THAT_CARD) == serial(effect))
        if removal.tag:
            return removal.tag in card.tags
        return (
            not protected(card)
            and (removal.continuity or not card.continuity)
            and (not removal.this_scenario or effect.case == state.case.id)
            and (not removal.penalizes or _penalizes(state, card, removal.penalizes))
        )

    in_deck = (
        (e, c)
        for e, c in holder.hand
        if e.id != but and (c.deck == removal.deck or (c.combo and removal.deck in ("injury", "shock")))
    )
    return [
        (effect, card)
        for effect, card in in_deck
        if fits(effect, card) and not countering_ban(state, holder, effect)
    ]


def countering_ban(state: State, holder: Character, effect: Effect) -> str | None:
    assert effect.card
    for _, other, card, rule in active_rules.rules_affecting(state, holder.id):
        if (
            "countering" in rule.forbid
            and other.id != effect.id
            and (not rule.of or _penalizes(state, effect.card, rule.of))
        ):
            return f"{holder.name} cannot Counter {effect.card.title}, because of {card.title}."
    return None
