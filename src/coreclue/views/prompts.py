"""A waiting choice as a question, worded for whoever will answer it."""

from typing import Any

import msgspec

from coreclue.model.attempt import (
    GM,
    AgainstCounter,
    Attempt,
    CardTest,
    Challenge,
    ContestRound,
    HoldTogether,
    KeepFooting,
    KeepNerve,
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
from coreclue.model.steps import ChaseSpend, SealedSpend
from coreclue.rules import (
    chases,
    counter_tests,
    counters,
    dedicated,
    extra_spends,
    hazards,
    helping,
    late_spends,
    roll,
    showdowns,
    stakes,
)
from coreclue.rules.effects import active_rules, consequences, dice
from coreclue.rules.effects.interruptions import answered_already
from coreclue.rules.prompts import CHOICES
from coreclue.table.figures import figure, signed
from coreclue.views import (
    roll_advice,
    ties,  # noqa: F401
)
from coreclue.views.card_prompts import challenge_parts
from coreclue.views.chases import chase_heading, chase_view
from coreclue.views.items import possession_views
from coreclue.views.prompt_parts import PromptView as PromptView
from coreclue.views.prompt_parts import (
    Reply,
    prompt_parts,
    spend_question,
    titled,
)


def prompt_views(state: State, seat: str) -> list[PromptView]:
    """The prompts that this seat is to answer; for the GM, all of them."""
    held = answered_already(state)
    return [
        prompt_view(state, prompt, seat)
        for prompt in state.prompts.values()
        if seat in (GM, prompt.seat) and prompt.id not in held
    ]


def prompt_view(state: State, prompt: Prompt, seat: str) -> PromptView:
    blank = PromptView(prompt.id, state.characters[prompt.who].name, prompt.kind, "", "", "")
    pools = dedicated.pools_for(state, prompt.who, dedicated.ability_asked(state, prompt))
    blank.dedicated = possession_views(state.ruleset, pools)
    return msgspec.structs.replace(blank, **prompt_parts(prompt.paused, state, prompt, seat))


_CONTESTS = {
    "showdown": "A showdown",
    "competitive": "Who does it first?",
    "prize": "Only one can have it",
    "harm": "It will fall on one of you",
}


@prompt_parts.register
def _(_: SealedSpend, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    assert state.showdown
    now, most = state.showdown, showdowns.most(state, prompt.who)
    return titled(
        "A tie: the bigger bid settles it"
        if now.bidding
        else "A tie: roll again"
        if now.kept
        else _CONTESTS[now.kind],
        now.ability,
        "Your spend still counts."
        if now.kept
        else f"{spend_question(most)} It stays sealed until everyone has chosen.",
        choice="spend",
        most=most,
        dice=[] if now.bidding else ["Roll"],
        buys={} if now.bidding or now.kept else {n: f"That adds {n} to your die." for n in range(most + 1)},
    )


@prompt_parts.register
def _(_: ChaseSpend, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    assert state.chase
    attempt = chases.attempt_of(state.chase, prompt.who)
    risked = hazards.risked(state, attempt, state.chase.hazard) if state.chase.hazard else attempt
    most = roll.rule_for(attempt).most(state)
    return titled(
        chase_heading(state.chase, prompt.who),
        attempt.ability,
        f"You have {counted(most, 'point')}. Seal your spend." if most else spend_question(most),
        choice="spend",
        most=most,
        dice=["Roll"],
        details=_details(state, attempt, seat),
        replies=[
            Reply(
                "Stop, and be caught" if prompt.who in state.chase.leads else "Let them go", {"accept": False}
            )
        ],
        warnings=consequences.of_test(state, risked),
        stakes=stakes.by_spend(state, risked),
        chase=chase_view(state, only=prompt.who),
    )


@prompt_parts.register
def _(attempt: Attempt, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    if isinstance(attempt.purpose, Challenge):
        return challenge_parts(state, attempt, attempt.purpose, seat)
    if prompt.kind == "late_spend":
        return _late_spend(state, attempt)
    asked, assisting = state.characters[prompt.who], prompt.kind in ("assist", "piggyback")
    most = (
        max(asked.pool(state.ruleset, attempt.ability), 0)
        if assisting
        else roll.rule_for(attempt).most(state)
    )
    parts = titled(*_words(state, prompt, attempt, most))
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
        "extra": extra_spends.available(state, attempt),
        "dice": [
            *dice.before_test(state, attempt),
            "Roll",
            *(["Damage"] if prompt.kind == "attack" else ["Next"] * (rule.dice(state) - 1)),
        ],
        "warnings": consequences.of_test(state, attempt),
        "stakes": stakes.by_spend(state, attempt),
        "details": _details(state, attempt, seat),
        "at_stake": roll_advice.at_stake(state, attempt),
        "buys": roll_advice.by_spend(state, attempt, _needed(state, roll.as_it_stands(state, attempt), seat)),
    }


def _late_spend(state: State, attempt: Attempt) -> dict[str, Any]:
    spends = late_spends.choices(state, attempt).items()
    return titled(
        late_spends.terms(state, attempt)[0] or "After the roll",
        attempt.ability,
        f"You rolled {attempt.die}, for a total of {figure(attempt.total)}. If you are unwatched and undistracted,"
        " you can still spend: say what nearly went wrong.",
        replies=[
            Reply("Leave it as it is", {"spend": 0}),
            *(Reply(f"Spend {points} for {signed(bonus)}", {"spend": points}) for points, bonus in spends),
        ],
    )


def _words(state: State, prompt: Prompt, attempt: Attempt, most: int) -> tuple[str, str, str]:
    purpose = attempt.purpose
    ability, leader = attempt.ability, state.characters[attempt.who].name
    spend = spend_question(most)
    if state.ruleset.system.dice_ratings:
        count = roll.rule_for(attempt).dice(state)
        spend = f"You have {count} {'die' if count == 1 else 'dice'}."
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
    if isinstance(purpose, KeepFooting | KeepNerve):
        return "Keep your footing" if isinstance(purpose, KeepFooting) else "Fight the urge to run"
    if (
        isinstance(purpose, AgainstCounter)
        and not purpose.secret
        and purpose.counter in counters.defined(state)
    ):
        return counter_tests.title(counters.read(state, purpose.counter))
    if isinstance(purpose, CardTest):
        return f"{purpose.then.title} calls for a test"
    return "A hazard" if prompt.kind == "hazard" else "The GM calls for a test"


def _needed(state: State, now: Attempt, seat: str) -> int | None:
    """The Difficulty with its modifiers in, if this seat may know it."""
    is_open = now.difficulty_is_open(state.ruleset) and all(each.source != GM for each in now.harder)
    return now.needed if seat == GM or is_open else None


def _details(state: State, attempt: Attempt, seat: str) -> list[str]:
    """What bears on the roll. A Difficulty is shown with its modifiers in, as the roll will have it."""
    now = roll.as_it_stands(state, attempt)
    bonuses = (*attempt.bonuses, *active_rules.modifiers(state, attempt))
    details = [f"{bonus.why} {signed(bonus.amount)}" for bonus in bonuses if bonus.amount]
    known = [each for each in now.harder if seat == GM or each.source != GM]
    if (needed := _needed(state, now, seat)) is not None:
        details.append(f"Difficulty {figure(needed)}")
        details += [f"including {signed(each.amount)} {each.why}" for each in known]
    else:
        details += [f"{each.why}: Difficulty {signed(each.amount)}" for each in known]
    if seat == GM and isinstance(attempt.purpose, RiskLoss):
        details.append(f"Loss {attempt.purpose.loss}")
    for helper in helping.taking_part(state, attempt):
        name = state.characters[helper.who].name
        details.append(f"{name} {'follows' if helper.follows else f'puts in {helper.points}'}")
    return details
