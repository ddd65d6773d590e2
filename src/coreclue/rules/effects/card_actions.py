"""The actions that deal, change or discard cards, and those that branch."""

from coreclue.model import amounts
from coreclue.model.attempt import Attempt, CardTest
from coreclue.model.character import Effect
from coreclue.model.effect import Action, Card, Rule
from coreclue.model.events import EffectChanged, EffectGained, EffectLost
from coreclue.model.state import State
from coreclue.model.steps import Option, Steps
from coreclue.rules import attendance, conditions, roll
from coreclue.rules.effects import hand, retries, running, text
from coreclue.rules.effects.happening import Happening
from coreclue.rules.effects.removal import removable
from coreclue.rules.effects.running import evaluator, handles, held_card
from coreclue.rules.fights import turns
from coreclue.rules.play import Play


def _cards(play: Play, steps: Steps, names: tuple[str, ...]) -> list[Card]:
    """The named cards. One that was in an earlier mystery's deck is left out, with a line in the log."""
    prefer = steps.effect.card.deck if steps.effect and steps.effect.card else None
    found = {name: play.state.deck.card(name, prefer) for name in names}
    for name in (name for name, card in found.items() if card is None):
        play.say(f"{steps.title} calls for “{name}”, which is not in this case’s cards.")
    return [card for name in names if (card := found[name])]


def ends_with_case(problem: Effect) -> str:
    """The case's flag for a Problem that is in the coda, but cannot be carried into the next case."""
    return f"ends {problem.id}"


def _stays_for_coda(effect: Effect) -> bool:
    return bool(effect.card and effect.card.deck == "problem" and not effect.card.continuity)


@handles("discard")
def _discard(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    effect = held_card(play.state, steps)
    if effect and happening.at == "scenario end" and _stays_for_coda(effect):
        play.flag(ends_with_case(effect))
        return steps
    # One that was asked about already is not intercepted a second time.
    if effect and not hand.discard(play, steps.holder, effect, intercepted=steps.picked != effect.id):
        return steps
    return steps.but(spent=True)


@handles("discard all copies")
def _discard_all(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    for holder in play.state.party:
        for effect, card in holder.hand:
            if card.title == steps.title:
                hand.discard(play, holder.id, effect)
    return steps.but(spent=True)


@handles("trade", "trade back")
def _trade(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    effect = held_card(play.state, steps)
    if effect and (names := action.trade or tuple(filter(None, [effect.replaced]))):
        hand.trade(play, steps.holder, effect, _cards(play, steps, names))
        return steps.but(spent=True)
    return steps


@handles("gain")
def _gain(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    for card in _cards(play, steps, action.gain):
        hand.deal(play, steps.you, card, miss=max(-steps.margin, 0))
    return steps


@handles("pass on")
def _pass_on(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if (effect := held_card(play.state, steps)) and effect.card:
        play.emit(EffectLost(steps.holder, effect))
        hand.deal(play, steps.you, effect.card)
    return steps


@handles("continuity", "no continuity")
def _continuity(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if (effect := held_card(play.state, steps)) and effect.card:
        play.emit(
            EffectChanged(
                steps.holder, effect.but(card=effect.card.but(continuity=action.simply == "continuity"))
            )
        )
    return steps


@handles("note", "add")
def _note(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    if effect := held_card(play.state, steps):
        facts = evaluator(play.state, steps)
        noted = (
            facts.amount(action.note)
            if action.note is not None
            else effect.noted + facts.amount(action.add or 0)
        )
        play.emit(EffectChanged(steps.holder, effect.but(noted=noted)))
    return steps


@handles("start")
def _start(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    """Adds a rule to the card, or restarts it if the card has it already."""
    rule = action.start
    assert rule
    if rule.modify is not None and {"die", "margin"} & {term for _, term in amounts.terms(rule.modify)}:
        rule = rule.but(modify=evaluator(play.state, steps).amount(rule.modify))
    effect = held_card(play.state, steps)
    if action.outlives or steps.you != steps.holder or not (effect and effect.card):
        linger(play, steps.you, steps.title, rule, steps.effect)
        return steps
    rules = effect.card.rules if rule in effect.card.rules else (*effect.card.rules, rule)
    progress = {
        key: value for key, value in effect.progress.items() if not key.startswith(f"{rules.index(rule)}.")
    }
    play.emit(EffectChanged(steps.holder, effect.but(card=effect.card.but(rules=rules), progress=progress)))
    if rule.on and rule.on.aid:
        retries.forget_failures(play, steps.holder, effect.id)
    return steps


def linger(play: Play, who: str, title: str, rule: Rule, source: Effect | None = None) -> None:
    """Leaves a rule on a character, in no hand. One from a Continuity card lasts until its `until`."""
    origin_card = source.card if source else None
    lasting = bool(origin_card and origin_card.continuity and rule.until)
    card = Card(title, origin_card.deck if origin_card else "problem", (rule,), continuity=lasting)
    for earlier, same in play[who].cards:
        if earlier.lingering and same == card and earlier.replaced == (source.id if source else ""):
            play.emit(EffectLost(who, earlier))
    noted, origin = (source.noted, source.id) if source else (0, "")
    play.emit(
        EffectGained(
            who,
            Effect(
                "",
                play.number("power" if play[who].foe else "card"),
                card,
                lingering=True,
                noted=noted,
                replaced=origin,
            ),
        )
    )


@handles("remove")
def _remove(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    assert action.remove
    if not steps.picked:
        cards = removable(play.state, play[steps.you], action.remove, running.card_id(steps))
        options = [Option(card.title, (steps.but(picked=effect.id).first(action),)) for effect, card in cards]
        return running.choose(play, steps, "Which card?", options)
    if effect := play[steps.you].effect(steps.picked):
        if action.remove.make_continuity and effect.card:
            play.emit(EffectChanged(steps.you, effect.but(card=effect.card.but(continuity=True))))
        elif action.remove.trade_for:
            hand.trade(play, steps.you, effect, _cards(play, steps, (action.remove.trade_for,)))
        else:
            hand.discard(play, steps.you, effect)
    return steps.but(picked="")


@handles("roll")
def _roll(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    result = (steps.die or 0) + evaluator(play.state, steps).amount(action.plus)
    return steps.first(
        *(
            each
            for face, then in (action.roll or {}).items()
            if result in amounts.faces(face)
            for each in then
        )
    )


@handles("when")
def _if(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    assert action.when
    return steps.first(
        *(action.then if evaluator(play.state, steps).holds(action.when) else action.otherwise)
    )


@handles("choose")
def _choose(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    options = [
        Option(text.sentence(text.actions_text(option)), (steps.first(*option),)) for option in action.choose
    ]
    return running.choose(play, steps, "Choose one.", options)


@handles("say")
def _say(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    play.say(f"{steps.title}, for {play[steps.you].name}: {action.say}")
    return steps


@handles("die", "leave play")
def _end(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    """Ends the character. A lone detective is only doomed until the case closes."""
    end = "dead" if action.simply == "die" else "insane"
    waits = "doomed" in play.ruleset.conditions and not play.state.case.closing
    if not waits:
        conditions.lose(play, steps.you, "doomed")
    conditions.gain(play, steps.you, "doomed" if waits else end)
    return steps


class Called(roll.RollRule[CardTest], purpose=CardTest):
    """A test that a card calls for. No card can forbid it, or some could never be discarded."""

    asks = "card_test"

    def objection(self, state: State) -> str | None:
        gone = running.card_has_gone(state, self.purpose.then)
        return (
            "That card has gone." if gone else attendance.absence(state, state.characters[self.attempt.who])
        )

    def least(self) -> int:
        return self.purpose.then.least

    def settle(self, play: Play) -> None:
        steps = self.purpose.then
        if steps.retry and not self.attempt.success:
            retries.note_failure(
                play, steps.holder, running.card_id(steps), steps.you, self.attempt.spend or 0
            )
        branch = self.purpose.success if self.attempt.success else self.purpose.failure
        running.run(play, steps.but(margin=self.attempt.margin).first(*branch))
        turns.end_if_taken(play, self.attempt)


@handles("test")
def _test(play: Play, action: Action, steps: Steps, happening: Happening) -> Steps | None:
    ability = play.ruleset.answering(play[steps.you], action.test) or play.ruleset.ability(action.test).name
    difficulty = evaluator(play.state, steps).amount(action.difficulty)
    least = retries.least_spend(steps.effect, steps.you) if action.retry and steps.effect else 0
    steps = steps.but(retry=action.retry, least=min(least, max(play.pool(steps.you, ability), 0)))
    chosen = happening.at == "choice" and steps.you == steps.holder
    takes_turn = chosen and turns.is_their_action(play.state, steps.you, ability)
    purpose = CardTest(steps, action.success, action.failure)
    roll.advance(play, Attempt(steps.you, ability, purpose, difficulty=difficulty, takes_turn=takes_turn))
    return None
