"""Who assists or follows in a test. `roll` takes their points."""

from coreclue.model.attempt import Attempt, Helper
from coreclue.model.character import Character
from coreclue.model.commands.rolls import Help, Test
from coreclue.model.errors import Refusal
from coreclue.model.events import PromptOpened, Remark
from coreclue.rules import conditions, pools
from coreclue.rules.play import Play, perform


def helpers_in(play: Play, command: Test, leader: Character, ability: str) -> tuple[Helper, ...]:
    helpers = [
        Helper(play.named(name).id, points, agreed=play.by_gm) for name, points in command.assist.items()
    ]
    helpers += [Helper(play.named(name).id, follows=True, agreed=play.by_gm) for name in command.piggyback]
    if len({leader.id, *(helper.who for helper in helpers)}) <= len(helpers):
        raise Refusal(
            "malformed", "Each character takes one part in a test: leading, assisting or following."
        )
    for helper in helpers:
        if play[helper.who].foe and not play.by_gm:
            raise Refusal("forbidden", "Only the GM can bring a foe into a test.")
        play.object("cannot_act", conditions.cannot(play.ruleset, play[helper.who]))
        if helper.agreed:
            pools.check_funds(play, helper.who, ability, helper.points)
        if not leader.foe:
            play.reveal(helper.who)
    return tuple(helpers)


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
    play.object("cannot_act", conditions.cannot(play.ruleset, assistant))
    pools.check_funds(play, assistant.id, attempt.ability, command.points)
    play.reveal(assistant.id)
    others = (helper for helper in attempt.helpers if helper.who != assistant.id)
    helped = attempt.but(helpers=(*others, Helper(assistant.id, command.points)))
    play.emit(PromptOpened(prompt.but(paused=helped)))
    offer = pools.points_of(command.points, attempt.ability)
    play.emit(Remark("said", f"{assistant.name} offers {leader.name} {offer}."))
