"""Who takes part: the one rule behind every test, hazard, fight, chart and award.

An investigator takes part unless their player is away, or they are in hospital or out of the story. A foe
takes part once the players have seen it, until its scene is left.
"""

from collections.abc import Sequence

from coreclue.model.attempt import Attempt, ContestRound
from coreclue.model.character import Character
from coreclue.model.commands.standard import Attend, RollCall
from coreclue.model.errors import Refusal
from coreclue.model.events import FoePlaced, RollCalled
from coreclue.model.names import fold, listed
from coreclue.model.state import State
from coreclue.rules import conditions
from coreclue.rules.play import Play, perform


def is_away(character: Character) -> bool:
    return character.away


def absence(state: State, character: Character) -> str | None:
    """Why they cannot be called on, if they cannot. An unseen foe can be: calling on it brings it on."""
    if conditions.elsewhere(state.ruleset, character):
        return conditions.cannot(state.ruleset, character) or f"{character.name} is somewhere else."
    return out_of_reach(state, character)


def out_of_reach(state: State, character: Character) -> str | None:
    """As `absence`, but someone in hospital can still be visited and treated."""
    if character.away or conditions.gone(state.ruleset, character):
        return conditions.cannot(state.ruleset, character) or f"{character.name} is out of play."
    return None


def takes_part(state: State, character: Character) -> bool:
    return not (character.hidden or absence(state, character))


def present(state: State) -> list[Character]:
    """The investigators who take part, in seating order."""
    return [character for character in state.party if takes_part(state, character)]


def allies(state: State, character: Character) -> list[Character]:
    """The others on their side who can be called on."""
    side = (
        each for each in state.characters.values() if each.foe == character.foe and each.id != character.id
    )
    return [each for each in side if not (absence(state, each) or each.left_behind)]


def called(play: Play, named: Sequence[Character]) -> list[Character]:
    """Those of the named who take part. The rest are left out, with a line in the log.

    If that leaves nobody the command is refused. The GM's ruling keeps them all.
    """
    absent = {each.id: why for each in named if (why := absence(play.state, each))}
    if play.force or len(absent) == len(named):
        for why in absent.values():
            play.object("cannot_act", why)
        return list(named)
    for who in absent:
        play.tell(who, f"{play[who].name} takes no part.")
    return [each for each in named if each.id not in absent]


def is_unplayed(state: State, character: Character) -> bool:
    """Whether they are one of the mystery's ready-made investigators, and have found no clue and spent no point."""
    written = (block.sheet for block in state.mystery.investigators)
    sheet = next((sheet for sheet in written if fold(sheet.name) == fold(character.name)), None)
    if sheet is None or any(found.who == character.id for found in state.case.found.values()):
        return False
    return all(
        character.pool(state.ruleset, name) >= sheet.pool(state.ruleset, name) for name in sheet.ratings
    )


def roll_call_is_due(state: State) -> bool:
    """Whether the GM has yet to say who is here this session. A lone player needs no roll call."""
    return state.roll_call_session != state.session and len(conditions.living(state)) > 1


@perform.register
def attend(command: Attend, play: Play) -> None:
    character = play.actor(command.who)
    if character.foe:
        raise Refusal("malformed", f"{character.name} is a foe, and has no player to be away.")
    if command.away and not play.by_gm:
        raise Refusal("forbidden", "Only the GM marks a player as away.")
    _set_away(play, character, command.away)
    play.say(f"{character.name}’s player is {'away' if command.away else 'here'}.")


@perform.register
def roll_call(command: RollCall, play: Play) -> None:
    here = {character.id for character in play.actors(command.here)}
    living = conditions.living(play.state)
    names = listed([each.name for each in living if each.id in here])
    play.say(f"Here tonight: {names or 'nobody'}.")
    for character in living:
        _set_away(play, character, character.id not in here)
    play.emit(RollCalled(play.now))


def _set_away(play: Play, character: Character, away: bool) -> None:
    if character.away and not away:
        play.mark(character.id, "late", 1 + max(each.marks.get("late", 0) for each in play.state.party))
    play.mark(character.id, "away", 1 if away else None)


def forget_absences(play: Play) -> None:
    """Being away, or late, lasts one night."""
    for character in play.state.party:
        play.mark(character.id, "away", None)
        play.mark(character.id, "late", None)


def home_of(state: State, name: str) -> str:
    """The scene that a new foe belongs to: the open one, unless the notes keep it for a scene yet to come."""
    here = state.case.here
    written = {block.id: block.scene for block in state.mystery.foes if fold(block.sheet.name) == fold(name)}
    blocks = (block for id in here if (scene := state.scene(id)) for block in scene.notes)
    mentioned = any(span.foe in written for block in blocks for span in block.spans)
    if written and not mentioned and all(id and id not in state.case.entered for id in written.values()):
        return next(iter(written.values())) or ""
    return here[-1] if here else ""


def waits_here(state: State, foe: Character) -> bool:
    """Whether an unseen foe belongs to a scene that is open."""
    return foe.hidden and (foe.scene in state.case.here or not (foe.scene or state.case.here))


def leave_foes_behind(play: Play) -> None:
    """Takes the foes of closed scenes out of sight, apart from those in a fight or a chase."""
    state = play.state
    engaged = set(state.fight.order if state.fight else ())
    engaged |= set(state.chase.entrants if state.chase else ())
    for paused in (prompt.paused for prompt in state.prompts.values()):
        if isinstance(paused, Attempt) and isinstance(paused.purpose, ContestRound):
            engaged |= {paused.who, paused.purpose.other.who}
    for foe in state.foes:
        if not (foe.hidden or foe.scene in state.case.here or foe.id in engaged):
            play.emit(FoePlaced(foe.id, foe.scene, left_behind=True))
