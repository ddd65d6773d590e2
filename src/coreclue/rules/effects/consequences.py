"""What a choice would do that is fatal or lasting, in words, so that the player knows before tapping."""

from collections.abc import Iterator, Sequence

from coreclue.model.attempt import Attempt, AvoidHazard, CardTest
from coreclue.model.character import Character, Effect
from coreclue.model.effect import Action, Card
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.model.steps import Option
from coreclue.rules.effects import hand, text
from coreclue.rules.effects.evaluate import Evaluator

_FATES = {"injury": "you die", "shock": "you leave play for good"}
_LASTING = {
    "die": "This {} kill you.",
    "leave play": "This {} take you out of play for good.",
    "continuity": "This {} make it a Continuity card, which stays when the case ends.",
}


def of_option(state: State, you: Character, option: Option) -> list[str]:
    """The warnings for one option of their prompt."""
    warnings = list(_card_warnings(state, you, [option.card], "will")) if option.card else []
    for steps in option.steps:
        warnings += of_actions(state, you, steps.effect, steps.actions) if steps.you == you.id else []
    return warnings


def of_actions(state: State, you: Character, source: Effect | None, actions: Sequence[Action]) -> list[str]:
    """The warnings for the actions of the card `source`. What depends on a roll "could" happen."""
    facts = Evaluator(state, you, source)
    return list(dict.fromkeys(_warnings(facts, actions, "will")))


def of_test(state: State, attempt: Attempt) -> list[str]:
    """The warnings for failing a hazard, or a test that a card calls for."""
    you, purpose = state.characters[attempt.who], attempt.purpose
    if isinstance(purpose, AvoidHazard):
        return of_failure(state, you, (purpose.minor, purpose.major))
    if not isinstance(purpose, CardTest) or purpose.hazard:
        return []
    warnings = of_actions(state, you, purpose.then.effect, purpose.failure)
    return [f"If you fail: {warning}" for warning in warnings]


def of_failure(state: State, you: Character, cards: Sequence[Card]) -> list[str]:
    """A warning if one of the cards that a failure could deal would be Final. It names no card."""
    decks = []
    for copy in (hand.new_copy(card).but(id="new") for card in cards):
        decks.append(hand.final_deck(state, you.but(effects=(*you.effects, copy)), copy))
    return [
        f"If you fail, you could take your Final card: {_FATES[deck]}." for deck in _FATES if deck in decks
    ]


def _cards_dealt(state: State, source: Effect | None, actions: Sequence[Action]) -> list[Card]:
    """The cards that these actions are sure to deal."""
    prefer = source.card.deck if source and source.card else None
    names = (name for action in actions for name in (*action.gain, *action.trade))
    return [card for name in names if (card := state.deck.card(name, prefer))]


def describe(state: State, option: Option) -> str:
    """The text of each card that the option deals."""
    dealt = [card for steps in option.steps for card in _cards_dealt(state, steps.effect, steps.actions)]
    dealt += [option.card] if option.card else []
    return " ".join(f"{card.shown_title}: {text.card_text(card)}" for card in dealt)


def _warnings(facts: Evaluator, actions: Sequence[Action], verb: str) -> Iterator[str]:
    for action in actions:
        if action.to != "you":
            continue
        if action.simply in _LASTING:
            yield _LASTING[action.simply].format(verb)
        if action.lose_rating:
            yield f"This {verb} lower your {listed(action.pools)} rating for good."
        kept = tuple(
            e for e in facts.you.effects if not (action.trade and facts.effect and e.id == facts.effect.id)
        )
        dealt = _cards_dealt(facts.state, facts.effect, (action,))
        yield from _card_warnings(facts.state, facts.you.but(effects=kept), dealt, verb)
        if action.when and action.when.mode:
            yield from _warnings(facts, action.then if facts.holds(action.when) else action.otherwise, verb)
        else:
            for branch in action.branches():
                yield from _warnings(facts, branch, "could")


def _card_warnings(state: State, holder: Character, cards: Sequence[Card], verb: str) -> Iterator[str]:
    """For each card in turn: whether it would be Final, can kill, or outlasts the case."""
    for place, card in enumerate(cards):
        copy = hand.new_copy(card).but(id=f"new-{place}")
        holder = holder.but(effects=(*holder.effects, copy))
        if deck := hand.final_deck(state, holder, copy):
            yield f"{card.shown_title} {verb} be your Final card: {_FATES[deck]}."
        elif any(each.simply in ("die", "leave play") for rule in card.rules for each in rule.actions()):
            yield f"{card.shown_title} can be the end of you."
        elif card.continuity and card.deck != "edge":
            yield f"{card.shown_title} stays with you when the case ends."
