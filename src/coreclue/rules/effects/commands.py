"""Dealing, removing and using cards."""

from coreclue.model.commands.cards import GiveCard, RemoveCard, SetFact, UseCard
from coreclue.model.errors import Refusal
from coreclue.model.events import EffectChanged
from coreclue.model.names import find, listed
from coreclue.rules import attendance, conditions
from coreclue.rules.effects import hand, listening, offers
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play, perform


@perform.register
def give_card(command: GiveCard, play: Play) -> None:
    holder, card = play.named(command.who), hand.card_called(play.state.deck, command.card)
    if (holder.foe and card.deck in ("injury", "shock", "problem", "edge")) or conditions.gone(
        play.ruleset, holder
    ):
        raise Refusal("cannot_hold", f"{holder.name} is not an investigator in play, and cannot hold cards.")
    if card.deck in ("injury", "shock", "problem", "affliction"):
        play.object("cannot_act", attendance.absence(play.state, holder))
    hand.deal(play, holder.id, hand.filled(card, command.blanks))


@perform.register
def remove_card(command: RemoveCard, play: Play) -> None:
    holder = play.named(command.who)
    effect, card = hand.held_called(holder, command.card)
    if command.trade_for:
        hand.trade(play, holder.id, effect, [hand.card_called(play.state.deck, command.trade_for, card.deck)])
    else:
        hand.discard(play, holder.id, effect, intercepted=False)


@perform.register
def use_card(command: UseCard, play: Play) -> None:
    holder = play.actor(command.who)
    effect, card = hand.held_called(holder, command.card)
    offered = [] if conditions.gone(play.ruleset, holder) else offers.offers(play.state, holder, effect)
    picked = [
        o
        for place, o in enumerate(offered, 1)
        if command.option in (None, place) and command.label in (None, o.label)
    ]
    if len(picked) != 1:
        choices = " ".join(f"{place}: {offer.label.rstrip('.')}." for place, offer in enumerate(offered, 1))
        raise Refusal(
            "wrong_choice",
            f"Choose what to do with {card.title}. {choices}"
            if offered
            else f"{card.title} offers nothing just now.",
        )
    (offer,) = picked
    play.object("cannot_use", attendance.absence(play.state, holder) or offer.objection)
    play.tell(holder.id, f"{holder.name}, {card.title}. {offer.label.rstrip('.')}.")
    if offer.story:
        announce(Happening("story", who=(holder.id,), only=effect.id, story=offer.story), play)
    else:
        listening.note_progress(play, holder.id, effect.id, {f"{offer.place}.pending": 0})
        listening.fire(play, holder.id, effect, offer.place, Happening("at", "choice"), asked=True)


@perform.register
def set_fact(command: SetFact, play: Play) -> None:
    holder = play.actor(command.who)
    effect, card = hand.held_called(holder, command.card)
    known = offers.facts_of(effect)
    fact = find(command.fact, known) if command.fact else known[0] if len(known) == 1 else None
    if fact is None:
        asks = listed([f'"{fact}"' for fact in known], "or")
        raise Refusal(
            "unknown_fact",
            f"{card.title} asks whether {asks}." if known else f"{card.title} depends on no circumstance.",
        )
    facts = tuple(each for each in known if (command.holds if each == fact else each in effect.facts))
    play.emit(EffectChanged(holder.id, effect.but(facts=facts)))
    play.tell(
        holder.id,
        f"{holder.name}, {card.title}. {'From now on' if command.holds else 'No longer so'}: {fact}.",
    )
