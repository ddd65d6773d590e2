"""A waiting choice as a question, worded for whoever will answer it."""

from coreclue.model.attempt import GM, ContestRound, Prompt, RiskLoss, Strike
from coreclue.model.names import counted
from coreclue.model.state import State
from coreclue.rules import conditions, roll
from coreclue.rules.prompts import CHOICES
from coreclue.table.views.base import View
from coreclue.table.wording import signed


class PromptView(View):
    id: str
    who: str
    kind: str
    heading: str
    title: str
    question: str
    # The field of `answer` that it takes, and for a number the most that can be given.
    choice: str
    most: int
    # What each die would be for, should they roll real ones.
    dice: list[str]
    details: list[str]


def prompt_view(state: State, prompt: Prompt, seat: str) -> PromptView:
    attempt, asked = prompt.paused, state.characters[prompt.who]
    helping = prompt.kind in ("assist", "piggyback")
    most = (
        max(asked.pool(state.ruleset, attempt.ability), 0) if helping else roll.rule_for(attempt).most(state)
    )
    heading, title, question = _words(state, prompt, most)
    dice = ["Roll", "Damage"] if prompt.kind == "attack" else ["Roll"]
    rolls = not helping and prompt.kind != "difficulty"
    details = _details(state, prompt, seat) if rolls else []
    return PromptView(
        prompt.id,
        asked.name,
        prompt.kind,
        heading,
        title,
        question,
        CHOICES[prompt.kind],
        most,
        dice if rolls else [],
        details,
    )


def _words(state: State, prompt: Prompt, most: int) -> tuple[str, str, str]:
    attempt, purpose = prompt.paused, prompt.paused.purpose
    ability, leader = attempt.ability, state.characters[attempt.who].name
    spend = (
        f"You have {counted(most, 'point')}. How many do you spend?"
        if most
        else "You have no points to spend."
    )
    strain = f"Each {ability} that you give up adds 1 to the roll."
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
        case "difficulty":
            return f"{leader} rolled {attempt.total}", ability, "What was the Difficulty?"
        case "consciousness":
            return "You are badly hurt", "Stay conscious", strain
        case "hold_together":
            return (
                "Your spend stands either way",
                "Hold it together",
                f"{strain} Failing only colours how you play it.",
            )
    if isinstance(purpose, Strike):
        return f"Attack {state.characters[purpose.target].name} with {purpose.weapon}", ability, spend
    if isinstance(purpose, ContestRound):
        return f"Contest with {state.characters[purpose.other.who].name}", ability, spend
    return "The GM calls for a test", ability, spend


def _details(state: State, prompt: Prompt, seat: str) -> list[str]:
    attempt, rule, details = prompt.paused, roll.rule_for(prompt.paused), []
    if seat == GM or attempt.difficulty_is_open(state.ruleset):
        difficulty = rule.difficulty(state)
        details += [] if difficulty is None else [f"Difficulty {difficulty}"]
    if seat == GM and isinstance(attempt.purpose, RiskLoss):
        details.append(f"Loss {attempt.purpose.loss}")
    if not rule.strains:
        penalties = conditions.penalties(state.ruleset, state.characters[prompt.who])
        details += [f"{penalty.why}: Difficulty {signed(penalty.amount)}" for penalty in penalties]
    for helper in attempt.helpers:
        if character := state.characters.get(helper.who):
            details.append(f"{character.name} {'follows' if helper.follows else f'puts in {helper.points}'}")
    return details
