"""Cards reacting to what happens: counting toward their triggers, and firing their rules. Oldest card first."""

from coreclue.model.character import Effect
from coreclue.model.effect import Action, Cost, Moment, Period, Rule, Trigger
from coreclue.model.events import EffectChanged, EffectLost, PromptClosed, Remark
from coreclue.model.steps import Choice, Option, Steps
from coreclue.rules import attendance, conditions
from coreclue.rules.effects import removal, retries, running, text, triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening, announce
from coreclue.rules.play import Play

# Cards of a GM's own could set each other off for ever.
DEEPEST = 12
MOST_HELD = 60
MOST_EVENTS = 50_000
# The periods that each moment ends. A fight that nobody tracked ends with its scene.
_PERIODS: dict[Moment | None, tuple[Period, ...]] = {
    "round end": ("round",),
    "fight end": ("fight", "round"),
    "scene end": ("scene", "fight", "round"),
    "interval": ("interval",),
    "session end": ("session",),
    "scenario end": ("scenario", "interval", "scene", "fight", "round"),
}


@announce.register
def _(happening: Happening, play: Play) -> None:
    # Listed first, so that a card never reacts to the happening that delivered it.
    listeners = [
        (holder.id, effect.id)
        for holder in play.state.characters.values()
        if holder.effects
        for effect, _ in holder.cards
    ]
    if listeners and (
        play.depth >= DEEPEST
        or len(listeners) > MOST_HELD * len(play.state.characters)
        or len(play.events) > MOST_EVENTS
    ):
        warning = Remark("warning", "Cards kept setting each other off, so the chain was stopped.")
        if warning not in play.events[-200:]:
            play.emit(warning)
        return
    play.depth += 1
    for who, id in listeners:
        about_itself = happening.card is not None and happening.card.id == id
        if happening.only in ("", id) and not about_itself and not conditions.gone(play.ruleset, play[who]):
            _react(play, who, id, happening)
    play.depth -= 1


def _evaluator(play: Play, who: str, effect: Effect, happening: Happening) -> Evaluator:
    attempt = happening.attempt
    if attempt is None:
        return Evaluator(play.state, play[who], effect)
    return Evaluator(
        play.state, play[who], effect, attempt.die or 0, attempt.margin, bool(attempt.spend), attempt.ability
    )


def _react(play: Play, who: str, id: str, happening: Happening) -> None:
    if not (effect := play[who].effect(id)):
        return
    # Where a bigger spend buys a better cure, that one comes first.
    waiting = sorted(
        triggers.awaited(effect), key=lambda each: -each[3].points if isinstance(each[3].points, int) else 0
    )
    for place, rule, part, trigger in waiting:
        if not (effect := play[who].effect(id)):
            return
        if part == "on" and attendance.is_away(play[who]) and not play.force:
            continue
        facts = _evaluator(play, who, effect, happening)
        if trigger.reset and happening.phase == "after" and triggers.matches(trigger.reset, happening, facts):
            # An interval that was interrupted does not count when it ends.
            note_progress(play, who, id, {f"{place}.{part}": -1 if trigger.intervals else 0})
        elif happening.phase == triggers.phase_of(rule, part, trigger) and triggers.matches(
            trigger, happening, facts
        ):
            _count(play, facts, place, part, trigger, happening)
    if happening.at in ("scene end", "interval") or happening.kind == "minutes":
        retries.forget_failures(play, who, id)
    if happening.at in _PERIODS:
        _new_period(play, who, id, _PERIODS[happening.at])
    elif happening.kind in ("story", "minutes") and not play.state.fight:
        # Outside a fight, a round is over whenever the story moves on.
        _new_period(play, who, id, ("round",))


def _count(
    play: Play, facts: Evaluator, place: int, part: str, trigger: Trigger, happening: Happening
) -> None:
    """Counts a matching happening toward the trigger, and opens, closes or fires the rule when enough have come."""
    assert facts.effect and facts.effect.card
    who, effect, rule = facts.you.id, facts.effect, facts.effect.card.rules[place]
    key, needed = f"{place}.{part}", triggers.needed(trigger, facts)
    if part == "on" and trigger.times != 1 and not facts.allows(rule):
        return
    count = effect.progress.get(key, 0) + happening.amount
    if count < needed:
        note_progress(play, who, effect.id, {key: count})
    elif part == "after":
        if happening.card and happening.gained:
            note_progress(play, who, effect.id, {removal.THAT_CARD: removal.serial(happening.card)})
        note_progress(
            play, who, effect.id, {key: 0, f"{place}.step": effect.progress.get(f"{place}.step", 0) + 1}
        )
    elif part == "until":
        note_progress(play, who, effect.id, {key: 0, f"{place}.closed": 1})
    else:
        repeats = triggers.repeats(trigger)
        note_progress(play, who, effect.id, {key: 0, f"{place}.closed": int(not repeats)})
        _set_off(play, facts, place, happening)
    if (left := play[who].effect(effect.id)) and left.lingering and left.progress.get("0.closed"):
        play.emit(EffectLost(who, left))


def note_progress(play: Play, who: str, id: str, changes: dict[str, int]) -> None:
    """Updates a held card's counters. One set to 0 is removed."""
    if effect := play[who].effect(id):
        progress = {key: value for key, value in (effect.progress | changes).items() if value}
        if progress != effect.progress:
            play.emit(EffectChanged(who, effect.but(progress=progress)))


def _new_period(play: Play, who: str, id: str, ended: tuple[Period, ...]) -> None:
    """Renews the card's `once` rules, and forgets the facts that lasted only so long."""
    effect = play[who].effect(id)
    if not (effect and effect.card):
        return
    lapsed = {condition.fact for condition in effect.card.conditions() if condition.lasts in ended}
    if lapsed.intersection(effect.facts):
        play.emit(EffectChanged(who, effect.but(facts=tuple(f for f in effect.facts if f not in lapsed))))
    renewed = [f"{place}.used" for place, rule in enumerate(effect.card.rules) if rule.once in ended]
    note_progress(play, who, id, dict.fromkeys(renewed, 0))


def _set_off(play: Play, facts: Evaluator, place: int, happening: Happening) -> None:
    assert facts.effect and facts.effect.card
    rule = facts.effect.card.rules[place]
    allowed = facts.allows(rule)
    # A rule held back only by a fact that is switched off offers a tap to confirm the fact.
    unconfirmed = not allowed and happening.phase == "after" and facts.allows(rule, given_fact=True)
    note_progress(play, facts.you.id, facts.effect.id, {f"{place}.pending": int(unconfirmed)})
    if allowed:
        fire(play, facts.you.id, facts.effect, place, happening)


def fire(play: Play, who: str, effect: Effect, place: int, happening: Happening, asked: bool = False) -> None:
    """Runs the rule at `place`, if its cost can be paid. One with `may` is offered first, unless `asked`."""
    assert effect.card
    rule, attempt = effect.card.rules[place], happening.attempt
    steps = Steps(who, rule.do, effect.card.title, who, effect, healer=happening.healer)
    if attempt and rule.on:
        facts = _evaluator(play, who, effect, happening)
        margin = triggers.aid_margin(rule.on, attempt, facts) if rule.on.aid else attempt.margin
        steps = steps.but(margin=margin, tested=attempt.ability)
    if not running.can_pay(play.state, steps, rule.cost):
        return
    if rule.once:
        note_progress(play, who, effect.id, {f"{place}.{'closed' if rule.once == 'ever' else 'used'}": 1})
    steps = steps.first(*map(paying, rule.cost))
    if rule.may and not asked:
        _offer(play, steps, rule, happening)
    else:
        running.run(play, steps, happening)


def paying(cost: Cost) -> Action:
    return Action(lose=cost.pay, pools=cost.pools, split=True)


def _offer(play: Play, steps: Steps, rule: Rule, happening: Happening) -> None:
    question = text.sentence(text.deed(rule))
    for prompt in list(play.state.prompts.values()):
        # An offer left unanswered lapses when it is made again.
        earlier = prompt.paused
        if (
            isinstance(earlier, Choice)
            and earlier.question == question
            and running.card_id(earlier.source) == running.card_id(steps)
        ):
            play.emit(PromptClosed(prompt.id))
    declined: tuple[Steps, ...] = ()
    if happening.resume and any(action.simply == "cancel" for action in rule.actions()):
        happening.stopped, declined = "cancel", (happening.resume,)
    play.ask(
        "offer",
        steps.you,
        Choice(steps, question, (Option("Yes", (steps,), rule.cost), Option("No", declined))),
    )
