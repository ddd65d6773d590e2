"""Getting rid of Problems, and facing those that are left in the coda."""

from coreclue.model.attempt import Prompt
from coreclue.model.character import Character, Effect
from coreclue.model.commands.cards import Counter, TakeTime
from coreclue.model.commands.rolls import Answer
from coreclue.model.effect import Action, Rule
from coreclue.model.errors import Refusal
from coreclue.model.events import EffectLost, Remark
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.model.steps import Coda
from coreclue.rules import attendance, conditions, prompts, pushes
from coreclue.rules.effects import hand, removal, triggers
from coreclue.rules.effects.card_actions import ends_with_case
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play, perform
from coreclue.rules.reactions import TOOK_TIME


def _problem(holder: Character, name: str) -> Effect:
    effect, card = hand.held_called(holder, name)
    if card.deck != "problem" or effect.lingering:
        raise Refusal("not_a_problem", f"{card.title} is not a Problem.")
    return effect


def _waits_for_time(effect: Effect) -> bool:
    return any(trigger.at == "take time" for *_, trigger in triggers.awaited(effect))


def _is_counter(rule: Rule) -> bool:
    """Whether the rule is something that the detective can choose to do to be rid of the card."""
    if rule.on is None or not rule.gets_rid_of_card():
        return False
    return rule.on.at == "choice" or (bool(rule.on.story or rule.on.push) and rule.do == (Action("discard"),))


def time_objection(state: State, holder: Character, effect: Effect) -> str | None:
    """Why Taking Time would not help with this Problem, if it would not."""
    assert effect.card
    card = effect.card
    unable = attendance.absence(state, holder) or conditions.cannot(state.ruleset, holder)
    if ban := unable or removal.countering_ban(state, holder, effect):
        return ban
    if _waits_for_time(effect):
        return None
    if removal.protected(card):
        return f"Taking Time cannot Counter {card.title}: only an Edge marked for it can."
    if card.continuity:
        return f"Taking Time cannot Counter {card.title}: it is a Continuity card."
    if any(map(_is_counter, card.rules)):
        return f"Taking Time cannot Counter {card.title}: the card says how to be rid of it."
    done = any(
        each and each.at == "take time" for rule in card.rules for each in (rule.on, rule.until, *rule.after)
    )
    return f"Taking Time has done all it can for {card.title}." if done else None


@perform.register
def take_time(command: TakeTime, play: Play) -> None:
    holder = play.actor(command.who)
    effect = _problem(holder, command.card)
    play.object("cannot_counter", time_objection(play.state, holder, effect))
    play.say(f"{holder.name} Takes Time.")
    if _waits_for_time(effect):
        announce(Happening("at", "take time", (holder.id,), only=effect.id), play)
    else:
        hand.discard(play, holder.id, effect)
    play.emit(Remark("secret", "That gives the other side time to act: an Antagonist Reaction is due."))
    play.flag(TOOK_TIME)


@perform.register
def counter(command: Counter, play: Play) -> None:
    holder = play.named(command.who)
    effect = _problem(holder, command.card)
    assert effect.card
    play.object("cannot_counter", removal.countering_ban(play.state, holder, effect))
    edge = hand.held_called(holder, command.edge)[1] if command.edge else None
    marked = edge and any(
        a.remove and a.remove.tag in effect.card.tags for rule in edge.rules for a in rule.actions()
    )
    if removal.protected(effect.card) and not marked:
        play.object("cannot_counter", f"Only an Edge marked for it can Counter {effect.card.title}.")
    play.say(f"{holder.name} Counters {effect.card.title}.")
    if command.edge:
        pushes.spend_edge(play, holder, command.edge)
    if not command.push or pushes.make_push(play, holder.id, play.ability(holder, command.push)):
        hand.discard(play, holder.id, effect, intercepted=False)


def problems(holder: Character) -> list[Effect]:
    """Their Problems, with the tagged ones first, since those are the bleakest."""
    held = [(effect, card) for effect, card in holder.hand if card.deck == "problem"]
    return [effect for effect, card in sorted(held, key=lambda each: not removal.protected(each[1]))]


def begin_coda(play: Play, who: str) -> None:
    """Discards their Edges, and then names or asks for the Problem that the closing scene is about."""
    for effect, card in play[who].hand:
        if card.deck == "edge" and not card.continuity:
            play.emit(EffectLost(who, effect))
    if play[who].has("doomed"):
        play.say(f"The coda is {play[who].name}’s last scene.")
        conditions.lose(play, who, "doomed")
        conditions.gain(play, who, "dead")
    elif not (left := problems(play[who])):
        play.say(f"The coda: {play[who].name} has earned a moment of triumph.")
    elif _has_a_choice(play, left):
        play.ask("coda", who, Coda())
    else:
        _announce_coda(play, who, *left)


def may_keep(state: State, problem: Effect) -> bool:
    """Whether the player chooses if it goes on to the next case. Continuity cards must, and some cannot."""
    assert problem.card
    return not problem.card.continuity and ends_with_case(problem) not in state.case.flags


def _has_a_choice(play: Play, left: list[Effect]) -> bool:
    """Whether to prompt. A Problem that ends with the case is a reason to only with `ask`."""
    counted = [each for each in left if play.asks or ends_with_case(each) not in play.state.case.flags]
    return len(counted) > 1 or any(may_keep(play.state, each) for each in left)


def _announce_coda(play: Play, who: str, *chosen: Effect) -> None:
    titles = listed([problem.card.title for problem in chosen if problem.card])
    play.say(f"The coda: {play[who].name} is left with {titles}.")


@prompts.resume.register
def _(_: Coda, play: Play, prompt: Prompt, answer: Answer) -> None:
    holder = play[prompt.who]
    chosen = _problem(holder, answer.card) if answer.card else problems(holder)[0]
    wanted = (_problem(holder, name) for name in answer.keep or ())
    kept = {problem.id for problem in wanted if may_keep(play.state, problem)}
    _announce_coda(play, holder.id, chosen)
    play.flag(*(f"keep {id}" for id in sorted(kept)))


@prompts.overtaken.register
def _(_: Coda, state: State, prompt: Prompt) -> bool:
    return not state.case.closing or not problems(state.characters[prompt.who])
