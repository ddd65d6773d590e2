"""Stitches: a shared bowl of three for each player."""

from coreclue.model.attempt import Attempt, Modifier, RiskLoss
from coreclue.model.character import Character
from coreclue.model.commands.standard import Stitch
from coreclue.model.errors import Refusal
from coreclue.model.events import Hit, PromptClosed, PromptOpened
from coreclue.model.state import State
from coreclue.rules import attendance, pools, wounds
from coreclue.rules.play import Play, perform

EACH_PLAYER = 3
REFRESHES = 2
TEAMWORK_COST = 2
_LATE_TEAMWORK = "teamwork after the roll"


def held(character: Character) -> int:
    """How many Stitches they hold. Everyone starts with one."""
    return character.marks.get("stitches", 1)


def in_bowl(state: State) -> int:
    return sum(EACH_PLAYER - held(character) for character in attendance.present(state))


@perform.register
def stitch(command: Stitch, play: Play) -> None:
    holder = play.actor(command.who)
    if not play.ruleset.switches.stitches or holder.foe:
        raise Refusal("not_in_ruleset", "Stitches are for investigators, in a game that has them.")
    if command.use == "award":
        _award(play, play.named(command.target or command.who))
        return
    play.object("cannot_act", attendance.absence(play.state, holder))
    cost = TEAMWORK_COST if command.use == "teamwork" else 1
    if held(holder) < cost:
        play.object("not_enough_points", f"{holder.name} has too few Stitches.")
    play.mark(holder.id, "stitches", max(held(holder) - cost, 0))
    play.say(f"{holder.name} spends {'2 Stitches' if cost > 1 else 'a Stitch'}: {command.use}.")
    uses = {"refresh": _refresh, "teamwork": _teamwork, "skip travel": _skip_travel}
    uses.get(command.use, _change_damage)(play, holder, command)


def award_objection(state: State, earner: Character) -> str | None:
    if held(earner) >= state.ruleset.switches.stitches:
        return f"{earner.name} holds all the Stitches they can. They may cash one in first."
    return "The bowl is empty." if in_bowl(state) <= 0 else None


def _award(play: Play, earner: Character) -> None:
    if earner.id == play.seat or earner.foe:
        raise Refusal("forbidden", "A Stitch is awarded to another investigator.")
    play.object("cannot_act", attendance.absence(play.state, earner))
    play.object("no_room", award_objection(play.state, earner))
    play.mark(earner.id, "stitches", held(earner) + 1)
    play.say(f"{earner.name} earns a Stitch.")


def refreshable(state: State, holder: Character) -> list[str]:
    general = filter(state.ruleset.is_everyday, holder.ratings)
    return [name for name in general if holder.pools[name] < holder.ratings[name]]


def _refresh(play: Play, holder: Character, command: Stitch) -> None:
    if not command.ability:
        raise Refusal("malformed", "Say which ability the Stitch refreshes.")
    ability = play.ability(holder, command.ability)
    if ability not in refreshable(play.state, holder):
        play.object("wrong_choice", f"A Stitch cannot refresh {ability} just now.")
    pools.refresh(play, holder.id, ability, REFRESHES)


def _teamwork(play: Play, holder: Character, command: Stitch) -> None:
    """Adds 1 to an ally's waiting roll. Each ally may before the die; after it, only 1 is added in all."""
    ally, why = play.named(command.target or command.who), f"teamwork from {holder.name}"
    for prompt in play.state.prompts.values():
        attempt = prompt.paused
        if not isinstance(attempt, Attempt) or attempt.who != ally.id or ally.id == holder.id:
            continue
        late = bool(attempt.faces)
        if not any(each.why == why or each.why == _LATE_TEAMWORK for each in attempt.bonuses):
            helped = attempt.but(bonuses=(*attempt.bonuses, Modifier(_LATE_TEAMWORK if late else why, 1)))
            play.emit(PromptOpened(prompt.but(paused=helped)))
            return
    raise Refusal("no_prompt", f"{ally.name} has no roll waiting for {holder.name} to help with.")


def travel_prompt(state: State, who: str) -> str | None:
    paused = ((id, prompt.paused) for id, prompt in state.prompts.items() if prompt.who == who)
    return next(
        (
            id
            for id, each in paused
            if isinstance(each, Attempt) and isinstance(each.purpose, RiskLoss) and each.purpose.travel
        ),
        None,
    )


def _skip_travel(play: Play, holder: Character, command: Stitch) -> None:
    if (prompt := travel_prompt(play.state, holder.id)) is None:
        raise Refusal("no_prompt", f"{holder.name} has no Travel test waiting.")
    play.emit(PromptClosed(prompt))


def _change_damage(play: Play, holder: Character, command: Stitch) -> None:
    blow, by = play.state.blow, 1 if command.use == "more damage" else -1
    mine = (
        blow
        and (blow.who if by > 0 else blow.target) == holder.id
        and {blow.who, blow.target} <= play.state.characters.keys()
    )
    if not blow or not mine or blow.damage + by < 0:
        raise Refusal("no_blow", "That works only on the damage of the latest blow, dealt or taken.")
    if by > 0 and blow.spare:
        # The attacker's Stitches count before Armor does.
        play.emit(Hit(blow.who, blow.target, 0, (), blow.spare - 1, 0))
        return
    play.emit(Hit(blow.who, blow.target, 0, (), 0, blow.damage + by))
    if by > 0:
        wounds.wound(play, blow.target, 1)
    else:
        pools.change_pool(play, holder.id, play.ruleset.tracks["health"].ability, 1, "heal")
