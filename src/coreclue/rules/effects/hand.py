"""Cards arriving and leaving, and the Final card."""

import re

from coreclue.model.character import Character, Effect
from coreclue.model.deck import Deck
from coreclue.model.effect import BLANK, Action, Card, DeckName
from coreclue.model.errors import Refusal
from coreclue.model.events import EffectGained, EffectLost
from coreclue.model.names import did_you_mean, find
from coreclue.model.state import State
from coreclue.model.steps import Option, Steps
from coreclue.rules import conditions
from coreclue.rules.effects import active_rules, listening, running, text, triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play

_FINAL_CHECK_DUE = "unweighed"


def card_called(deck: Deck, name: str, prefer: DeckName | None = None) -> Card:
    if card := deck.card(name, prefer):
        return card
    hint = did_you_mean(name, deck.titles()) if deck.cards else " This game has no cards."
    raise Refusal("unknown_card", f'No card is called "{name}".{hint}')


def held_called(holder: Character, name: str) -> tuple[Effect, Card]:
    """The held card with this id, or the oldest with this title."""
    titled = Deck({f"{card.deck}: {card.title}": card for _, card in holder.cards}).card(name)
    for effect, card in (*holder.hand, *holder.cards):
        if effect.id == name or (titled and card.title == titled.title):
            return effect, card
    raise Refusal(
        "not_held",
        f'{holder.name} holds no "{name}".{did_you_mean(name, [card.title for _, card in holder.hand])}',
    )


def filled(card: Card, blanks: dict[str, str]) -> Card:
    def fill(found: re.Match[str]) -> str:
        return blanks[name] if (name := find(found[1], blanks)) else found[1]

    return card.but(title=BLANK.sub(fill, card.title), story=BLANK.sub(fill, card.story))


def new_copy(card: Card) -> Effect:
    """The card as it is when dealt, with the facts that hold at first switched on."""
    facts = dict.fromkeys(condition.fact for condition in card.conditions() if condition.at_first)
    return Effect("", card=filled(card, {}), facts=tuple(facts))


def deal(
    play: Play, who: str, card: Card, miss: int = 0, major: bool | None = None, replaced: str = ""
) -> None:
    """Puts a card in their hand. `major` is given where a foe or hazard deals it as its Minor or Major card."""
    if conditions.gone(play.ruleset, play[who]):
        return
    effect = new_copy(card).but(
        id=play.number("power" if play[who].foe else "card"),
        miss=miss,
        major=card.major if major is None else major,
        replaced=replaced,
        case=play.state.case.id,
    )
    play.emit(EffectGained(who, effect))
    weight_may_change = any(
        each.nonlethal or each.counts_as is not None
        for rule in card.rules
        if rule.on
        for each in rule.with_started()
    )
    if weight_may_change:
        listening.note_progress(play, who, effect.id, {_FINAL_CHECK_DUE: 1})
    elif _end_if_final(play, who, effect):
        return
    announce(Happening("at", "gained", (who,), only=effect.id), play)
    announce(Happening("card", who=(who,), card=effect, gained=True), play)


def settle_finals(play: Play) -> None:
    """Checks for a Final card among those whose weight waited on a choice or a test."""
    for holder in play.state.party:
        for effect, _ in holder.hand if holder.effects else ():
            if effect.progress.get(_FINAL_CHECK_DUE) and not running.waiting_on(play.state, effect.id):
                listening.note_progress(play, holder.id, effect.id, {_FINAL_CHECK_DUE: 0})
                if play[holder.id].effect(effect.id) and not conditions.gone(play.ruleset, play[holder.id]):
                    _end_if_final(play, holder.id, effect)


def final_deck(state: State, holder: Character, effect: Effect) -> DeckName | None:
    """The deck in which this card, newly in the hand, is the Final card, if there is one."""
    if state.case.closing:
        # Cards that are about to be cleared away do not count.
        holder = holder.but(
            effects=tuple(held for held, card in holder.cards if card.continuity or held.id == effect.id)
        )
    if active_rules.nonlethal(state, holder, effect):
        return None
    weight, limit = active_rules.weight(state, holder, effect), active_rules.final_at(state)
    decks: tuple[DeckName, ...] = ("injury", "shock")
    return next((d for d in decks if weight.get(d) and active_rules.burden(state, holder, d) >= limit), None)


def _end_if_final(play: Play, who: str, effect: Effect) -> bool:
    """If it is their Final card, ends the character or offers the card's way out, and returns True."""
    assert effect.card
    state, holder = play.state, play[who]
    if not (deck := final_deck(state, holder, effect)):
        return False
    steps = Steps(who, (), effect.card.title, who, effect)
    ways_out = [
        Option(
            text.sentence(text.deed(rule)),
            (steps.first(*map(listening.paying, rule.cost), *rule.do),),
            rule.cost,
        )
        for _, rule, part, _ in triggers.awaited(effect)
        if part == "on" and rule.even_if_final and running.can_pay(state, steps, rule.cost)
    ]
    end = Option(
        "Let it end here", (steps.first(Action(simply="die" if deck == "injury" else "leave play")),)
    )
    play.say(f"{effect.card.title} is {holder.name}’s Final card.")
    running.choose(play, steps, "This is your Final card, unless you act now.", [*ways_out, end], "final")
    return True


def discard(play: Play, who: str, effect: Effect, intercepted: bool = True) -> bool:
    """Discards a card. Returns False if another card prevents that, which it can only if `intercepted`."""
    assert effect.card
    if intercepted and not effect.lingering:
        if ban := active_rules.discard_ban(play.state, play[who], effect):
            play.say(ban)
            return False
        anyway = Steps(who, (Action(simply="discard"),), effect.card.title, who, effect, picked=effect.id)
        about_to = Happening("card", who=(who,), phase="before", card=effect, resume=anyway)
        announce(about_to, play)
        if about_to.stopped:
            if about_to.stopped != "wait":
                play.say(f"{effect.card.title} stays in {play[who].name}’s hand.")
            return False
    if not (held := play[who].effect(effect.id)):
        return True
    play.emit(EffectLost(who, held))
    for place, rule, part, trigger in triggers.awaited(held):
        if part == "on" and trigger.at == "discarded" and Evaluator(play.state, play[who], held).allows(rule):
            listening.fire(play, who, held, place, Happening("at", "discarded"))
    if not held.lingering:
        announce(Happening("card", who=(who,), card=held), play)
    return True


def trade(play: Play, who: str, effect: Effect, cards: list[Card]) -> None:
    """Swaps a held card for others. It leaves first, so it does not count toward a Final card."""
    assert effect.card
    if play[who].effect(effect.id):
        play.emit(EffectLost(who, effect))
    for card in cards:
        deal(play, who, card, effect.miss, major=False, replaced=f"{effect.card.deck}: {effect.card.title}")
