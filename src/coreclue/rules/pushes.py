"""Pushes, and the Lucky Breaks that an Edge can buy instead."""

from coreclue.model.character import Character
from coreclue.model.commands.cards import GivePush, Push
from coreclue.model.errors import Refusal
from coreclue.model.events import PushesChanged
from coreclue.model.state import State
from coreclue.rules import attendance, conditions, pools
from coreclue.rules.effects import active_rules, aid, hand
from coreclue.rules.effects.evaluate import PUSHES
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.effects.point_actions import shift
from coreclue.rules.fights import turns
from coreclue.rules.play import Play, perform


def objection(state: State, character: Character, ability: str) -> str | None:
    ruleset = state.ruleset
    if ability and not ruleset.ability(ability).investigative:
        return f"{ability} is a general ability, and Pushes are for investigative ones."
    sources = (source.sheet for source in state.sources)
    if ability and not any(sheet.rating(ruleset, ability) for sheet in (character, *sources)):
        return f"{character.name} has no {ability}."
    return (
        attendance.absence(state, character)
        or conditions.cannot(ruleset, character, "investigative_spend")
        or active_rules.objection(state, character, "pushes", ability, f"Push {ability}".strip())
        or (None if character.pushes else f"{character.name} has no Pushes left.")
    )


def make_push(play: Play, who: str, ability: str) -> bool:
    """Spends one of their Pushes. Returns False if a card stops it from working."""
    if not play.ruleset.switches.pushes:
        raise Refusal("not_in_ruleset", "This game has no Pushes. Spend investigative points instead.")
    play.object("cannot_push", objection(play.state, play[who], ability))
    before = play[who].pushes
    play.say(f"{play[who].name} makes a Push{f' with {ability}' if ability else ''}.")
    play.emit(PushesChanged(who, max(before - 1, 0), told=False))
    play.spotlight(who)
    about_to = Happening("push", who=(who,), phase="before", ability=ability)
    announce(about_to, play)
    if about_to.stopped == "cancel":
        play.emit(PushesChanged(who, play[who].pushes + min(before, 1), told=False))
    if about_to.stopped:
        play.say(
            f"{play[who].name}’s Push comes to nothing{', and is not spent' * (about_to.stopped == 'cancel')}."
        )
        return False
    announce(Happening("push", who=(who,), ability=ability), play)
    pools.forage(play, who, ability)
    return True


def spend_edge(play: Play, holder: Character, name: str) -> None:
    effect, card = hand.held_called(holder, name)
    if card.deck != "edge" or effect.lingering:
        raise Refusal("not_an_edge", f"{card.title} is not an Edge.")
    hand.discard(play, holder.id, effect, intercepted=False)


@perform.register
def push(command: Push, play: Play) -> None:
    character = play.actor(command.who)
    if character.foe:
        raise Refusal("malformed", f"{character.name} is a foe, and has no Pushes.")
    if command.edge:
        play.object("cannot_push", attendance.absence(play.state, character))
        play.say(f"{character.name} spends an Edge on a Lucky Break.")
        spend_edge(play, character, command.edge)
        return
    ability = play.ability(character, command.ability) if command.ability else ""
    patient, treats = aid.aimed_at(play, command.patient, command.card)
    if make_push(play, character.id, ability) and patient:
        aid.give(
            play,
            Happening(
                "aid", who=(patient.id,), ability=ability, healer=character.id, treats=treats, pushed=True
            ),
        )
        turns.has_acted(play, character.id)


@perform.register
def give_push(command: GivePush, play: Play) -> None:
    character = play.named(command.who)
    if not play.ruleset.switches.pushes:
        raise Refusal("not_in_ruleset", "This game has no Pushes. Adjust an investigative pool instead.")
    if character.foe or conditions.gone(play.ruleset, character):
        raise Refusal("malformed", f"{character.name} is not an investigator in play, and has no Pushes.")
    if command.by < 0 and not character.pushes:
        raise Refusal("cannot_push", f"{character.name} has no Pushes left.")
    shift(play, character.id, PUSHES, command.by)
