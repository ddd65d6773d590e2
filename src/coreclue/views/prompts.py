"""A waiting choice as a question, worded for whoever will answer it."""

from functools import singledispatch
from typing import Any

import msgspec

from coreclue.model.attempt import (
    GM,
    Attempt,
    CardTest,
    Challenge,
    ContestRound,
    FightRoll,
    HoldTogether,
    PayToll,
    Prompt,
    Reloading,
    RiskLoss,
    RunAway,
    Simple,
    Strike,
)
from coreclue.model.names import counted
from coreclue.model.state import State
from coreclue.model.steps import Benefit, Choice, Coda, Commitment, Payment, Procedure, SealedSpend
from coreclue.rules import helping, roll, showdowns, stakes
from coreclue.rules.effects import active_rules, answers, text
from coreclue.rules.one2one import challenges, edges, problems
from coreclue.rules.prompts import CHOICES
from coreclue.rules.quickshock import aftermath
from coreclue.table.wording import figure, signed
from coreclue.views.base import View


class Reply(View):
    """A button, with the fields of `answer` that it sends. One that `rolls` can take a real die."""

    label: str
    answer: dict[str, Any]
    rolls: bool = False


class Sharing(View):
    points: int
    most: dict[str, int]


class Keepsake(View):
    id: str
    title: str
    # It stays whatever they choose.
    kept: bool


class PromptView(View):
    id: str
    who: str
    kind: str
    heading: str
    title: str
    question: str
    # For a number: the field of `answer` that takes it, and the least and most that can be given.
    choice: str = ""
    least: int = 0
    most: int = 0
    # What each die would be for, should they roll real ones.
    dice: list[str] = []
    details: list[str] = []
    # What is fatal or lasting about it: whatever they choose, and for each number that they could give.
    warnings: list[str] = []
    stakes: dict[int, str] = {}
    replies: list[Reply] = []
    sharing: Sharing | None = None
    # In a QuickShock fight: abilities to support with and their pools, and who could be helped.
    supports: dict[str, int] = {}
    allies: list[str] = []
    problems: list[Keepsake] = []


def prompt_views(state: State, seat: str) -> list[PromptView]:
    """The GM sees them all."""
    return [
        prompt_view(state, prompt, seat) for prompt in state.prompts.values() if seat in (GM, prompt.seat)
    ]


def prompt_view(state: State, prompt: Prompt, seat: str) -> PromptView:
    blank = PromptView(prompt.id, state.characters[prompt.who].name, prompt.kind, "", "", "")
    return msgspec.structs.replace(blank, **_parts(prompt.paused, state, prompt, seat))


@singledispatch
def _parts(paused: Procedure, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    raise TypeError(f"Nothing shows {type(paused).__name__}")


def _titled(heading: str, title: str, question: str, **rest: object) -> dict[str, Any]:
    return {"heading": heading, "title": title, "question": question, **rest}


def _spend(most: int) -> str:
    return (
        f"You have {counted(most, 'point')}. How many do you spend?"
        if most
        else "You have no points to spend."
    )


@_parts.register
def _(choice: Choice, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    replies = [
        Reply(option.label.rstrip("."), {"option": place}) for place, option in enumerate(choice.options, 1)
    ]
    return _titled("A card gives you a choice", choice.source.title, choice.question, replies=replies)


@_parts.register
def _(payment: Payment, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    points = answers.due(state, payment)
    question = f"{'Regain' if payment.regain else 'Pay'} {counted(points, 'point')}, from any mix of these."
    replies = [Reply(payment.instead.label, {"pay": {}})] if payment.instead else []
    heading = "You came through the fight" if payment.instead else "Share it out"
    return _titled(
        heading,
        payment.then.title,
        question,
        sharing=Sharing(points, answers.room(state, payment)),
        replies=replies,
    )


@_parts.register
def _(_: Benefit, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    you = state.characters[prompt.who]
    spent = [name for name in aftermath.refreshable(state, you) if you.pools[name] < you.ratings[name]]
    replies = [
        Reply("Gain a Push", {"benefit": "push"}),
        *(Reply(f"Refresh {name}", {"benefit": name}) for name in spent),
    ]
    return _titled("You fought superbly", "Fight Benefit", "Choose one.", replies=replies)


@_parts.register
def _(_: Commitment, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    assert state.quick
    you, turn, ruleset = state.characters[prompt.who], state.quick.turns[prompt.who], state.ruleset
    most = max(you.pool(ruleset, turn.ability), 0)
    shown = [f"Difficulty {turn.difficulty}"] if seat == GM or ruleset.switches.show_difficulty else []
    general = {
        n: p
        for n, p in you.pools.items()
        if not ruleset.ability(n).investigative and n != turn.ability and not turn.side
    }
    return _titled(
        f"A fight, to {state.quick.defence if turn.side == 'defender' else state.quick.objective}",
        turn.ability,
        f"{_spend(most)} Nobody rolls until everyone has chosen.",
        choice="spend",
        most=most,
        dice=["Roll"],
        details=shown + _card_details(state, Attempt(you.id, turn.ability, FightRoll())),
        replies=[] if turn.side else [Reply("Stay out of it", {"accept": False})],
        supports=dict(sorted(general.items())),
        allies=[state.characters[who].name for who in state.quick.turns if who != you.id],
    )


_CONTESTS = {
    "showdown": "A showdown",
    "competitive": "Who does it first?",
    "prize": "Only one can have it",
    "harm": "It will fall on one of you",
}


@_parts.register
def _(_: SealedSpend, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    assert state.showdown
    now, most = state.showdown, showdowns.most(state, prompt.who)
    return _titled(
        "A tie: the bigger bid settles it"
        if now.bidding
        else "A tie: roll again"
        if now.kept
        else _CONTESTS[now.kind],
        now.ability,
        "Your spend still counts."
        if now.kept
        else f"{_spend(most)} It stays sealed until everyone has chosen.",
        choice="spend",
        most=most,
        dice=[] if now.bidding else ["Roll"],
    )


@_parts.register
def _(_: Coda, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    held = [
        Keepsake(e.id, e.card.title, e.card.continuity)
        for e in problems.problems(state.characters[prompt.who])
        if e.card
    ]
    return _titled(
        "The case is over",
        "The coda",
        "Which Problem weighs heaviest? Play a closing moment about it.",
        problems=held,
    )


@_parts.register
def _(attempt: Attempt, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    if isinstance(attempt.purpose, Challenge):
        return _challenge(state, attempt, attempt.purpose, seat)
    asked, assisting = state.characters[prompt.who], prompt.kind in ("assist", "piggyback")
    most = (
        max(asked.pool(state.ruleset, attempt.ability), 0)
        if assisting
        else roll.rule_for(attempt).most(state)
    )
    parts = _titled(*_words(state, prompt, attempt, most))
    if prompt.kind == "piggyback":
        return parts | {
            "replies": [Reply("Follow", {"accept": True}), Reply("Stay behind", {"accept": False})]
        }
    if prompt.kind == "consent":
        return parts | {
            "replies": [Reply("Let them try", {"accept": True}), Reply("Save it", {"accept": False})]
        }
    if prompt.kind == "toll_test":
        pay = Reply(f"Pay {-attempt.margin} and succeed", {"pay": True})
        return parts | {"replies": [pay, Reply("Keep the points and fail", {"pay": False})]}
    parts |= {"choice": CHOICES[prompt.kind][0], "most": most}
    if assisting or prompt.kind == "difficulty":
        return parts
    rule = roll.rule_for(attempt)
    return parts | {
        "least": rule.least(),
        "dice": ["Roll", "Damage"]
        if prompt.kind == "attack"
        else ["Roll", *["Next"] * (rule.dice(state) - 1)],
        "warnings": list(filter(None, [stakes.final_card(state, attempt)])),
        "stakes": stakes.by_spend(state, attempt),
        "details": _details(state, attempt, seat),
    }


def _challenge(state: State, attempt: Attempt, purpose: Challenge, seat: str) -> dict[str, Any]:
    """The Extra Problem's name is not here, unless this is the GM's view."""
    left, replies = challenges.dice_left(attempt) if not attempt.verdict else 0, []
    if left:
        replies.append(Reply("Roll a die", {"roll": True}, rolls=True))
    if challenges.can_take_extra(attempt):
        replies.append(Reply("Take an Extra Problem for another die", {"extra_problem": True}, rolls=True))
    for effect, rules in edges.usable(state, attempt):
        title = effect.card.title if effect.card else ""
        replies += [
            Reply(f"Spend {title}: {text.actions_text(r.do)}", {"edge": effect.id, "option": n}, not left)
            for n, r in enumerate(rules, 1)
        ]
    standing_at = (
        "the failure"
        if purpose.quick
        else {"hold": "the Hold", "setback": "the Setback", "advance": ""}[attempt.outcome]
    )
    if not left or not attempt.faces:
        replies.append(
            Reply(
                f"Accept {standing_at}"
                if attempt.faces
                else f"Do not roll: take {'the failure' if purpose.quick else 'the Setback'}",
                {"accept": True},
            )
        )
    so_far = (
        f"You rolled {' and '.join(map(figure, attempt.faces))}, for a total of {figure(attempt.total)}. "
        if attempt.faces
        else ""
    )
    details = [f"{bonus.why} {signed(bonus.amount)}" for bonus in attempt.bonuses if bonus.amount]
    details += (
        [f"Extra Problem: {purpose.extra_problem.title}"] if seat == GM and purpose.extra_problem else []
    )
    heading = f"{'Quick Test: reach' if purpose.quick else 'Challenge: Advance on'} {attempt.needed}"
    return _titled(
        heading,
        attempt.ability,
        f"{so_far}{left or 'No'} {'die' if left == 1 else 'dice'} left.",
        replies=replies,
        details=details,
    )


def _words(state: State, prompt: Prompt, attempt: Attempt, most: int) -> tuple[str, str, str]:
    purpose = attempt.purpose
    ability, leader = attempt.ability, state.characters[attempt.who].name
    spend = _spend(most)
    strain = f"Each point of {ability} that you give up adds 1 to the roll."
    match prompt.kind:
        case "assist":
            return (
                f"{leader} asks for help",
                ability,
                f"You have {counted(most, 'point')}. All but the first add to the roll.",
            )
        case "piggyback":
            cost = (
                "It costs you 1 point." if most else "You have no points, so it will be harder for everyone."
            )
            return f"{leader} leads the way", ability, f"Do you follow? {cost}"
        case "consent":
            return (
                f"{leader} wants the lucky shot",
                ability,
                "The whole group has one for this case, and everyone must agree. Do you?",
            )
        case "difficulty":
            return f"{leader} rolled {attempt.total}", ability, "What was the Difficulty?"
        case "consciousness":
            return "You are badly hurt", "Stay conscious", strain
        case "stun":
            return "You are reeling", "Shake off the stun", strain
        case "toll_test":
            short = counted(-attempt.margin, "point")
            return (
                "A toll test",
                ability,
                f"You rolled {attempt.die}, which is {short} short. You have {most}.",
            )
        case "hold_together" if isinstance(purpose, HoldTogether) and purpose.points:
            return "Your spend waits on this roll", "Hold it together", strain
        case "hold_together":
            return (
                "Your spend stands either way",
                "Hold it together",
                f"{strain} Failing only colours how you play it.",
            )
    if isinstance(purpose, PayToll):
        return "A toll test", ability, "Roll first. If you fall short, you can pay the difference."
    return _heading(state, prompt, attempt), ability, spend


def _heading(state: State, prompt: Prompt, attempt: Attempt) -> str:
    purpose = attempt.purpose
    if isinstance(purpose, Strike):
        return f"Attack {state.characters[purpose.target].name} with {purpose.weapon}"
    if isinstance(purpose, ContestRound):
        return f"Contest with {state.characters[purpose.other.who].name}"
    if isinstance(purpose, RunAway | Reloading):
        return "Running away" if isinstance(purpose, RunAway) else "Reloading under fire"
    if isinstance(purpose, Simple) and purpose.borrowed:
        return f"The lucky shot, paid from {purpose.borrowed}"
    if isinstance(purpose, CardTest):
        return f"{purpose.then.title} calls for a test"
    return "A hazard" if prompt.kind == "hazard" else "The GM calls for a test"


def _card_details(state: State, attempt: Attempt) -> list[str]:
    return [
        f"{modifier.why} {signed(modifier.amount)}" for modifier in active_rules.modifiers(state, attempt)
    ]


def _details(state: State, attempt: Attempt, seat: str) -> list[str]:
    """What bears on the roll. A Difficulty is shown with its modifiers in, as the roll will have it."""
    now = roll.as_it_stands(state, attempt)
    bonuses = (*attempt.bonuses, *active_rules.modifiers(state, attempt))
    details = [f"{bonus.why} {signed(bonus.amount)}" for bonus in bonuses if bonus.amount]
    known = [each for each in now.harder if seat == GM or each.source != GM]
    shown = seat == GM or (attempt.difficulty_is_open(state.ruleset) and len(known) == len(now.harder))
    if shown and now.needed is not None:
        details.append(f"Difficulty {figure(now.needed)}")
        details += [f"including {signed(each.amount)} {each.why}" for each in known]
    else:
        details += [f"{each.why}: Difficulty {signed(each.amount)}" for each in known]
    if seat == GM and isinstance(attempt.purpose, RiskLoss):
        details.append(f"Loss {attempt.purpose.loss}")
    for helper in helping.taking_part(state, attempt):
        name = state.characters[helper.who].name
        details.append(f"{name} {'follows' if helper.follows else f'puts in {helper.points}'}")
    return details
