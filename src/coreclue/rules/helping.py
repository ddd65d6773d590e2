"""The others in a test: assistants, followers who piggyback, and those who must consent to a lucky shot."""

from coreclue.model.attempt import Attempt, Helper, Modifier, Prompt, PromptKind
from coreclue.model.character import Character
from coreclue.model.commands.rolls import Answer, Help, Test
from coreclue.model.errors import Refusal
from coreclue.model.events import PromptOpened, Remark
from coreclue.model.state import State
from coreclue.rules import attendance, conditions, pools
from coreclue.rules.play import Play, perform

QUESTIONS: tuple[PromptKind, ...] = ("assist", "piggyback", "consent")
CANNOT_KEEP_UP = 2


def helpers_in(play: Play, command: Test, leader: Character, ability: str) -> tuple[Helper, ...]:
    """Those whom the command names. Whoever cannot act is left out, unless the GM overrules that."""
    named = [
        Helper(play.named(name).id, points, agreed=play.by_gm) for name, points in command.assist.items()
    ]
    named += [Helper(play.named(name).id, follows=True, agreed=play.by_gm) for name in command.piggyback]
    if len({leader.id, *(helper.who for helper in named)}) <= len(named):
        raise Refusal(
            "malformed", "Each character takes one part in a test: leading, assisting or following."
        )
    helpers = []
    for helper in named:
        character = play[helper.who]
        if character.foe and not play.by_gm:
            raise Refusal("forbidden", "Only the GM can bring a foe into a test.")
        unable = conditions.cannot(play.ruleset, character)
        if unable and not play.force and (helper.follows or attendance.absence(play.state, character)):
            play.tell(helper.who, f"{character.name} takes no part.")
            continue
        play.object("cannot_act", unable)
        if helper.agreed:
            pools.check_funds(play, helper.who, ability, helper.points)
        if not leader.foe:
            play.reveal(helper.who)
        helpers.append(helper.but(forced=bool(unable)))
    return tuple(helpers)


def voters(state: State, leader: Character) -> tuple[Helper, ...]:
    """The other investigators, each of whom must consent to a lucky shot."""
    others = (each for each in attendance.present(state) if each.id != leader.id)
    return tuple(Helper(each.id, agreed=False, consents=True) for each in others)


def taking_part(state: State, attempt: Attempt) -> list[Helper]:
    """The helpers who are still able to."""
    return [
        helper
        for helper in attempt.helpers
        if helper.who in state.characters
        and (helper.forced or not conditions.cannot(state.ruleset, state.characters[helper.who]))
    ]


def next_to_ask(state: State, attempt: Attempt) -> Helper | None:
    return next((helper for helper in taking_part(state, attempt) if not helper.agreed), None)


def question_for(helper: Helper) -> PromptKind:
    return "consent" if helper.consents else "piggyback" if helper.follows else "assist"


def without(attempt: Attempt, who: str) -> Attempt:
    return attempt.but(helpers=tuple(helper for helper in attempt.helpers if helper.who != who))


def with_answer(play: Play, attempt: Attempt, prompt: Prompt, answer: Answer) -> Attempt | None:
    """The attempt once a helper has answered, or None if they have vetoed it."""
    who, points = prompt.who, answer.spend or 0
    if prompt.kind == "consent":
        verb = "agrees to" if answer.accept else "says no to"
        play.say(f"{play[who].name} {verb} {play[attempt.who].name}’s lucky shot.")
        others = tuple(each for each in attempt.helpers if not (each.who == who and each.consents))
        return attempt.but(helpers=others) if answer.accept else None
    if not (points or answer.accept):
        return without(attempt, who)
    pools.check_funds(play, who, attempt.ability, points)
    agreed = (each.but(agreed=True, points=points) if each.who == who else each for each in attempt.helpers)
    return attempt.but(helpers=tuple(agreed))


def stragglers(state: State, attempt: Attempt) -> tuple[Modifier, ...]:
    """What the followers who cannot pay their point add to the Difficulty."""
    followers = (
        state.characters[each.who] for each in taking_part(state, attempt) if each.follows and each.agreed
    )
    return tuple(
        Modifier(f"{follower.name} cannot keep up", CANNOT_KEEP_UP)
        for follower in followers
        if follower.pool(state.ruleset, attempt.ability) < 1
    )


def added(state: State, attempt: Attempt) -> int:
    """What the assistants will add to the roll, as things stand."""
    assisting = (each for each in taking_part(state, attempt) if each.agreed and not each.follows)
    paid = (
        min(each.points, state.characters[each.who].pool(state.ruleset, attempt.ability))
        for each in assisting
    )
    return sum(max(points - 1, 0) for points in paid)


def pay(play: Play, attempt: Attempt) -> Attempt:
    """Each follower pays 1 point. An assistant adds all but one of the points that they pay."""
    for helper in (each for each in taking_part(play.state, attempt) if each.agreed):
        offered, left = 1 if helper.follows else helper.points, max(play.pool(helper.who, attempt.ability), 0)
        paid = offered if play.force and not helper.follows else min(offered, left)
        if paid:
            pools.change_pool(play, helper.who, attempt.ability, -paid, "spend")
        if paid and not helper.follows:
            attempt = attempt.but(
                bonuses=(*attempt.bonuses, Modifier(f"from {play[helper.who].name}", paid - 1))
            )
    return attempt


def tests_to_help(state: State, assistant: Character) -> list[tuple[Attempt, int]]:
    """Each ally's oldest waiting test that they could add to, with the most points that they could put in."""
    if assistant.foe or conditions.cannot(state.ruleset, assistant):
        return []
    oldest: dict[str, Attempt] = {}
    for prompt in state.prompts.values():
        if isinstance(prompt.paused, Attempt) and prompt.kind == "test" and prompt.who != assistant.id:
            oldest.setdefault(prompt.who, prompt.paused)
    open_to_them = (each for each in oldest.values() if all(h.who != assistant.id for h in each.helpers))
    offers = ((each, assistant.pool(state.ruleset, each.ability)) for each in open_to_them)
    # The first point adds nothing, so one is no help.
    return [] if state.ruleset.system.dice_ratings else [(each, most) for each, most in offers if most > 1]


@perform.register
def help_with_test(command: Help, play: Play) -> None:
    assistant, leader = play.actor(command.who), play.named(command.target)
    waiting = [p for p in play.state.prompts.values() if p.kind == "test" and p.who == leader.id]
    if not waiting or assistant.id == leader.id:
        raise Refusal("no_prompt", f"{leader.name} has no test waiting for {assistant.name} to help with.")
    prompt = waiting[0]
    attempt = prompt.paused
    assert isinstance(attempt, Attempt)
    if any(helper.follows and helper.who == assistant.id for helper in attempt.helpers):
        raise Refusal(
            "cannot_act", f"{assistant.name} is following {leader.name}, and cannot assist as well."
        )
    unable = conditions.cannot(play.ruleset, assistant)
    play.object("cannot_act", unable)
    pools.check_funds(play, assistant.id, attempt.ability, command.points)
    play.reveal(assistant.id)
    others = (helper for helper in attempt.helpers if helper.who != assistant.id)
    helped = attempt.but(helpers=(*others, Helper(assistant.id, command.points, forced=bool(unable))))
    play.emit(PromptOpened(prompt.but(paused=helped)))
    offer = pools.points_of(command.points, attempt.ability)
    play.emit(Remark("said", f"{assistant.name} offers {leader.name} {offer}."))
