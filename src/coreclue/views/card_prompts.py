"""The prompts of cards, QuickShock fights and One-2-One Challenges, as questions."""

from typing import Any

from coreclue.model.attempt import (
    GM,
    Attempt,
    Challenge,
    FightRoll,
    Modifier,
    Prompt,
)
from coreclue.model.character import Character
from coreclue.model.names import alphabetical, counted
from coreclue.model.state import State
from coreclue.model.steps import (
    BeforeDiscard,
    Benefit,
    Choice,
    Coda,
    Commitment,
    Interrupted,
    Option,
    Payment,
)
from coreclue.rules.effects import active_rules, answers, consequences, dice, text
from coreclue.rules.one2one import edges, problems, rolling
from coreclue.rules.quickshock import aftermath, fights
from coreclue.table.figures import figure, signed
from coreclue.views import roll_advice
from coreclue.views.prompt_parts import (
    HeldProblem,
    Reply,
    Sharing,
    prompt_parts,
    spend_question,
    titled,
)


def _reply(state: State, prompt: Prompt, option: Option, answer: dict[str, Any]) -> Reply:
    warnings = consequences.of_option(state, state.characters[prompt.who], option)
    detail = consequences.describe(state, option)
    rolls = prompt.kind == "die" and answer == {"option": 1}
    return Reply(option.label.rstrip("."), answer, rolls, detail, warnings)


@prompt_parts.register
def _(choice: Choice, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    replies = [_reply(state, prompt, option, {"option": n}) for n, option in enumerate(choice.options, 1)]
    heading = "Your roll" if prompt.kind == "die" else "You have a choice"
    details = [f"{choice.times} rolls are due"] * (choice.times > 1)
    return titled(heading, choice.source.title, choice.question, replies=replies, details=details)


@prompt_parts.register
def _(paused: Interrupted | BeforeDiscard, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    if isinstance(paused, Interrupted):
        title, question = paused.title, paused.question
    else:
        title, question = (
            paused.steps.title,
            f"{paused.discard.title} is about to go. {dice.question(paused.steps)}",
        )
    return titled("Your roll", title, question, replies=[Reply("Roll a die", {"roll": True}, rolls=True)])


@prompt_parts.register
def _(payment: Payment, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    points = answers.due(state, payment)
    return titled(
        "You came through the fight" if payment.instead else "Share it out",
        payment.then.title,
        f"{'Regain' if payment.regain else 'Pay'} {counted(points, 'point')}, from any mix of these.",
        sharing=Sharing(points, answers.limits(state, payment)),
        replies=[_reply(state, prompt, payment.instead, {"pay": {}})] if payment.instead else [],
    )


@prompt_parts.register
def _(_: Benefit, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    you = state.characters[prompt.who]
    spent = [name for name in aftermath.refreshable(state, you) if you.pools[name] < you.ratings[name]]
    replies = [
        Reply("Gain a Push", {"benefit": "push"}),
        *(Reply(f"Refresh {name}", {"benefit": name}) for name in spent),
    ]
    return titled("You fought superbly", "Fight Benefit", "Choose one.", replies=replies)


@prompt_parts.register
def _(_: Commitment, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    assert state.quick
    you, fight, ruleset = state.characters[prompt.who], state.quick, state.ruleset
    turn = fight.turns[you.id]
    most = max(you.pool(ruleset, turn.ability), 0)
    general = {
        n: p
        for n, p in you.pools.items()
        if not ruleset.ability(n).investigative and n != turn.ability and not turn.side
    }
    stay_out = Reply("Stay out of it", {"accept": False}, detail=fights.cost_of_staying_out(state, fight))
    return titled(
        f"A fight, to {fight.defence if turn.side == 'defender' else fight.objective}",
        turn.ability,
        f"{spend_question(most)} Nobody rolls until everyone has chosen.",
        choice="spend",
        most=most,
        dice=["Roll"],
        details=_fight_details(state, you, seat),
        at_stake=roll_advice.BRAWL if turn.side else roll_advice.FIGHT,
        buys=_fight_outlooks(state, you, seat, most),
        warnings=fights.warnings(state, fight, you),
        replies=[] if turn.side else [stay_out],
        supports=dict(sorted(general.items(), key=lambda each: alphabetical(each[0]))),
        allies=[state.characters[who].name for who in fight.turns if who != you.id],
    )


def _fight_modifiers(state: State, you: Character) -> tuple[Modifier, ...]:
    assert state.quick
    turn, (_, penalty) = state.quick.turns[you.id], fights.short_handed(state, state.quick)
    return penalty, *turn.bonuses, *active_rules.modifiers(state, Attempt(you.id, turn.ability, FightRoll()))


def _fight_outlooks(state: State, you: Character, seat: str, most: int) -> dict[int, str]:
    assert state.quick
    needed = state.quick.turns[you.id].difficulty + fights.short_handed(state, state.quick)[0]
    shown = seat == GM or state.ruleset.switches.show_difficulty
    added = sum(modifier.amount for modifier in _fight_modifiers(state, you))
    return {spend: roll_advice.outlook(spend + added, needed if shown else None) for spend in range(most + 1)}


def _fight_details(state: State, you: Character, seat: str) -> list[str]:
    """The Difficulty if this seat may know it, and each modifier to their Fighting roll as things stand."""
    assert state.quick
    turn = state.quick.turns[you.id]
    harder, _ = fights.short_handed(state, state.quick)
    shown = seat == GM or state.ruleset.switches.show_difficulty
    details = [f"Difficulty {turn.difficulty + harder}"] if shown else []
    details += [f"short-handed: Difficulty {signed(harder)}"] if harder else []
    return details + [f"{m.why} {signed(m.amount)}" for m in _fight_modifiers(state, you) if m.amount]


@prompt_parts.register
def _(_: Coda, state: State, prompt: Prompt, seat: str) -> dict[str, Any]:
    held = [
        HeldProblem(e.id, e.card.title, problems.may_keep(state, e))
        for e in problems.problems(state.characters[prompt.who])
        if e.card
    ]
    return titled(
        "The case is over",
        "The coda",
        "Which Problem weighs heaviest? Play a closing moment about it.",
        problems=held,
    )


_EXTRA_PROBLEM = "You get a Problem whatever the outcome, and learn which only afterwards."


def challenge_parts(state: State, attempt: Attempt, purpose: Challenge, seat: str) -> dict[str, Any]:
    """A Challenge's prompt. Only the GM's names the Extra Problem."""
    left, replies = rolling.dice_left(attempt) if not attempt.verdict else 0, []
    if left:
        replies.append(Reply("Roll a die", {"roll": True}, rolls=True))
    if rolling.can_take_extra(attempt):
        replies.append(
            Reply("Take an Extra Problem for another die", {"extra_problem": True}, True, _EXTRA_PROBLEM)
        )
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
        [f"Extra Problem: {purpose.extra_problem.shown_title}"]
        if seat == GM and purpose.extra_problem
        else []
    )
    heading = f"{'Quick Test: reach' if purpose.quick else 'Challenge: Advance on'} {attempt.needed}"
    return titled(
        heading,
        attempt.ability,
        f"{so_far}{left or 'No'} {'die' if left == 1 else 'dice'} left.",
        replies=replies,
        details=details,
        at_stake="" if purpose.quick else roll_advice.CHALLENGE,
    )
