"""A hand of cards: what each is doing now, how to be rid of it, and what could be done for the others."""

from coreclue.model.attempt import Attempt, Simple
from coreclue.model.character import Character, Effect
from coreclue.model.effect import Card, DeckName, Trigger
from coreclue.model.state import State
from coreclue.rules import conditions, hand_actions
from coreclue.rules.actions import Action
from coreclue.rules.effects import active_rules, dice, offers, phrases, text, triggers
from coreclue.rules.effects.evaluate import Evaluator, is_open
from coreclue.rules.one2one import training
from coreclue.table.figures import duration, signed
from coreclue.views.base import View


class FactView(View):
    text: str
    holds: bool


class CardView(View):
    id: str
    title: str
    deck: str
    tags: list[str]
    story: str
    now: list[str]
    way_out: list[str]
    later: list[str]
    taps: list[Action]
    facts: list[FactView]


class HandView(View):
    # None in a game without them.
    pushes: int | None
    cards: list[CardView]
    burdens: list[str]
    warning: str | None
    cures: list[hand_actions.Cure]
    lucky: list[Action]
    # Each Source's name and abilities, and nothing else that the notes say of them.
    sources: dict[str, list[Action]]
    # The abilities that can still reveal training in this case, each with the kind of thing.
    training: dict[str, str]
    # By ability, the cards that roll a die just before a test of it.
    dice_first: dict[str, list[str]]


def hand_view(state: State, holder: Character) -> HandView:
    ruleset, final = state.ruleset, active_rules.final_at(state)
    alive = not holder.foe and not conditions.gone(ruleset, holder)
    decks: dict[DeckName, str] = (
        {"injury": "Injuries", "shock": "Shocks"} if ruleset.system.harm_cards and alive else {}
    )
    loads = {deck: active_rules.burden(state, holder, deck) for deck in decks}
    nearly_full = [phrases.DECKS[deck] for deck, load in loads.items() if load >= final - 1]
    return HandView(
        pushes=holder.pushes if ruleset.switches.pushes and not holder.foe else None,
        cards=[_card(state, holder, effect, card) for effect, card in holder.cards],
        burdens=[f"{decks[deck]} {load} of {final}" for deck, load in loads.items()],
        warning=f"One more {' or '.join(nearly_full)} is the end" if nearly_full else None,
        cures=hand_actions.cures(state, holder),
        lucky=hand_actions.lucky_breaks(state, holder),
        sources=hand_actions.source_pushes(state, holder),
        training=training.unrevealed(state, holder) if alive else {},
        dice_first=_dice_first(state, holder),
    )


def _dice_first(state: State, holder: Character) -> dict[str, list[str]]:
    if not any(
        rule.on and rule.on.before and rule.on.test for _, card in holder.cards for rule in card.rules
    ):
        return {}
    tests = (Attempt(holder.id, ability, Simple()) for ability in holder.ratings)
    return {test.ability: titles for test in tests if (titles := dice.before_test(state, test))}


def _card(state: State, holder: Character, effect: Effect, card: Card) -> CardView:
    facts = Evaluator(state, holder, effect)
    waits = {
        (place, part): _wait(facts, place, part, trigger)
        for place, _, part, trigger in triggers.awaited(effect)
    }
    now: list[str] = []
    way_out: list[str] = []
    later: list[str] = []
    for place, rule in enumerate(card.rules):
        if effect.progress.get(f"{place}.closed") or (rule.on and rule.on.at == "gained"):
            continue
        is_on = is_open(effect, place, rule)
        left = rule.but(after=rule.after[effect.progress.get(f"{place}.step", 0) :])
        worth = f" Now {signed(facts.amount(rule.modify))}." if isinstance(rule.modify, str) else ""
        line = text.rule_text(left) + worth + "".join(wait for (at, _), wait in waits.items() if at == place)
        (
            way_out
            if rule.gets_rid_of_card()
            else now
            if is_on and (rule.on or facts.allows(rule))
            else later
        ).append(line)
    tags = (
        ["Continuity"] * card.continuity
        + ["Injury and Shock"] * card.combo
        + ["lingering"] * effect.lingering
    )
    tags += [tag.title() for tag in card.tags] + [f"X is {effect.noted}"] * bool(effect.noted)
    circumstances = [FactView(fact, fact in effect.facts) for fact in offers.facts_of(effect)]
    return CardView(
        effect.id,
        card.title,
        card.kind,
        tags,
        card.story,
        now,
        way_out,
        later,
        hand_actions.card_actions(state, holder, effect),
        circumstances,
    )


def _wait(facts: Evaluator, place: int, part: str, trigger: Trigger) -> str:
    """How long or how many are still to go. Time at the table is left out, since her secret actions move it."""
    done = facts.effect.progress.get(f"{place}.{part}", 0) if facts.effect else 0
    left = triggers.needed(trigger, facts) - done
    if done <= 0 or trigger.table_minutes:
        return ""
    return f" ({duration(left) if trigger.world_minutes else left} to go.)"
