"""The beginnings and ends of sessions and cases. An evening earns improvement once, and only if it was played."""

from coreclue.model.character import Character, Sheet
from coreclue.model.commands.story import EndCase, EndSession
from coreclue.model.events import (
    AnyEvent,
    Awarded,
    CaseFlagged,
    CaseOpened,
    ChaseChanged,
    ClueFound,
    EffectLost,
    Ended,
    FightChanged,
    PoolChanged,
    Posted,
    PushesChanged,
    QuickFightChanged,
    Remark,
    Rolled,
    ScenesOpened,
    ShowdownChanged,
)
from coreclue.model.mystery import Mystery
from coreclue.model.names import counted, listed
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.rules import (
    attendance,
    building,
    characters,
    conditions,
    counters,
    deferring,
    illness,
    lists,
    pools,
)
from coreclue.rules.effects.happening import mark
from coreclue.rules.fights.turns import stop_fighting
from coreclue.rules.one2one import problems
from coreclue.rules.play import Play, perform
from coreclue.rules.scenes import BETWEEN_SESSIONS, end_scene
from coreclue.rules.timers import clear_timers

_CODA_BEGUN = "coda"
# With `BETWEEN_SESSIONS`, the flags that say that nothing has been played since an ending.
_BETWEEN_CASES = "between cases"
_UNPLAYED = (BETWEEN_SESSIONS, _BETWEEN_CASES)
# Cards of these decks are part of a character, and outlast a case.
KEPT_DECKS = ("perk", "gear", "power")


def _living(play: Play) -> list[str]:
    return [character.id for character in conditions.living(play.state)]


def fresh_sheet(state: State, character: Character) -> Sheet:
    """Their sheet as they would begin a case: with full pools, and the cards that are part of them."""
    sheet = Sheet(**{field: getattr(character, field) for field in Sheet.__struct_fields__})
    given = [*state.ruleset.issued, *building.cards_due(state.ruleset, sheet)]
    given += [title for template in building.templates(state.ruleset, sheet) for title in template.cards]
    kept = (card for _, card in character.hand if card.deck in KEPT_DECKS and card.title not in given)
    named = (f"{card.deck}: {card.title}" for card in kept)
    return sheet.but(pools={}, starting_cards=tuple(filter(state.deck.card, named)))


def is_between_sessions(state: State) -> bool:
    return BETWEEN_SESSIONS in state.case.flags


def is_under_way(state: State) -> bool:
    """Whether the case has been played, and not yet ended."""
    case = state.case
    return not case.ended and bool(
        case.entered or case.found or any("sessions" in c.marks for c in state.party)
    )


def note_play(play: Play) -> None:
    """After an ending, the first command that is play begins a new evening."""
    case = play.state.case
    ending = case.closing or any(isinstance(event, Ended) for event in play.events)
    if not ending and any(_is_play(play.state, event) for event in play.events):
        play.flag(*_UNPLAYED, raised=False)


def _is_play(state: State, event: AnyEvent) -> bool:
    """Improving, resting, taking the roll call and the GM's preparations are not."""
    party = {character.id for character in state.party}
    match event:
        case Rolled():
            return event.attempt.who in party
        case PoolChanged():
            return event.who in party and event.cause in ("spend", "damage", "loss")
        case PushesChanged():
            return event.told
        case FightChanged(fight) | QuickFightChanged(fight):
            return fight is not None
        case ScenesOpened(here):
            return bool(here)
    return isinstance(event, ClueFound | Posted)


def evening_counts(state: State) -> bool:
    """Whether this evening has yet to be counted toward improvement."""
    case = state.case
    # A game without scenes has only play to tell one case from the next.
    closed = case.closing or (case.ended and case.entered)
    return not closed and not any(flag in case.flags for flag in _UNPLAYED)


def _count_attendance(play: Play) -> list[str]:
    """Counts this evening for those who are here, and gives their names. Her ruling counts it again."""
    here = [each for each in play.state.party if not attendance.out_of_reach(play.state, each)]
    present = here if evening_counts(play.state) or play.force else []
    for character in present:
        play.mark(character.id, "sessions", character.marks.get("sessions", 0) + 1)
    return [character.name for character in present]


def _reset_pushes(play: Play) -> None:
    for who in _living(play):
        if play[who].pushes != play.ruleset.switches.pushes:
            play.emit(PushesChanged(who, play.ruleset.switches.pushes, told=False))


@perform.register
def end_session(command: EndSession, play: Play) -> None:
    if play.asks and is_between_sessions(play.state):
        play.object("ended", "Nothing has been played since the last session ended.")
    attended = _count_attendance(play)
    play.flag(BETWEEN_SESSIONS)
    play.emit(Ended("session"))
    if attended and play.ruleset.system.improvement_by_session:
        play.say(f"It counts toward improvement for {listed(attended)}.")
    mark(play, "session end")
    counters.reset(play, "scene", "session")
    if play.ruleset.switches.pushes_each_session:
        _reset_pushes(play)
    attendance.forget_absences(play)
    mark(play, "session start")


@perform.register
def end_case(command: EndCase, play: Play) -> None:
    """Cards have their last word first, and any test that they call for uses the pools as they are."""
    if play.state.case.closing:
        play.object("closing", "The case is closing already, and is waiting on a last choice or test.")
    elif (
        play.asks
        and play.state.case.ended
        and (play.state.case.entered or _BETWEEN_CASES in play.state.case.flags)
    ):
        play.object(
            "ended", "This case is closed already. Load the next mystery, or go to a scene to play on."
        )
    if not play.state.case.closing:
        _count_attendance(play)
    play.emit(Ended("case"))
    _clear_table(play)
    lonely = [f"lonely {character.id}" for character in play.actors(command.unsupported)]
    play.emit(CaseFlagged((*play.state.case.flags, *lonely), closing=True))
    mark(play, "scenario end")


def close_if_settled(play: Play) -> None:
    if not play.state.case.closing or play.state.prompts:
        return
    if play.ruleset.system.solo and _CODA_BEGUN not in play.state.case.flags:
        play.flag(_CODA_BEGUN)
        # The coda decides only which Problems stay, so nothing else waits for it.
        _reset_pushes(play)
        for who in _living(play):
            problems.begin_coda(play, who)
    if not play.state.prompts:
        _close(play)


def _close(play: Play) -> None:
    """Rests the party, and gives improvement to those who took part."""
    flags = play.state.case.flags
    play.emit(CaseFlagged((*(flag for flag in flags if flag == BETWEEN_SESSIONS), _BETWEEN_CASES)))
    _rest(play, flags)
    short = [
        f"{each.name}’s {pool}"
        for each in conditions.living(play.state)
        for pool in short_pools(play.state, each)
    ]
    if not play.ruleset.system.dice_ratings:
        play.say(f"Pools are refilled{f', except {listed(short)}' if short else ''}.")
    for who in _living(play):
        if sessions := play[who].marks.get("sessions", 0):
            illness.end_of_case(play, who, flags)
            _award(play, who, sessions)
    attendance.forget_absences(play)


def _award(play: Play, who: str, sessions: int) -> None:
    ruleset = play.ruleset
    earned = (
        sessions * ruleset.switches.improvement_each_session if ruleset.system.improvement_by_session else 1
    )
    play.mark(who, "improvement", play[who].marks.get("improvement", 0) + earned)
    play.mark(who, "sessions", None)
    play.emit(Awarded(who, earned))
    play.say(f"{play[who].name} earns {counted(earned, 'Improvement point')}.")


def _rest(play: Play, flags: tuple[str, ...]) -> None:
    """Discards all but Continuity cards, and refills Pushes and pools. `flags` name the exceptions."""
    _reset_pushes(play)
    counters.reset(play, "session", "case")
    counters.leave_case(play)
    for who in _living(play):
        for effect, card in play[who].cards:
            passing = not card.continuity and (effect.lingering or card.deck not in KEPT_DECKS)
            if passing and f"keep {effect.id}" not in flags:
                play.emit(EffectLost(who, effect))
        _refill(play, who, lonely=f"lonely {who}" in flags)
        for spent in ("health_before", "time_out"):
            play.mark(who, spent, None)


def short_pools(state: State, character: Character) -> list[str]:
    """The pools that refresh and are below their ratings, each as "Health −9 of 8"."""
    return [
        f"{ability} {character.pools[ability]} of {rating}".replace(" -", " −")
        for ability, rating in character.ratings.items()
        if character.pools.get(ability, rating) < rating
        and not state.ruleset.ability(ability).never_refreshes
    ]


def _refill(play: Play, who: str, lonely: bool) -> None:
    """Every pool goes back to its rating, except a serious wound's Health and a lonely character's Stability."""
    character = play[who]
    held_back: dict[str | None, bool] = {"health": character.has("seriously_wounded"), "stability": lonely}
    held_back |= {role: True for role, track in play.ruleset.tracks.items() if not track.refills}
    for ability in character.ratings:
        if (
            not held_back.get(play.ruleset.track_of(ability))
            and not play.ruleset.ability(ability).never_refreshes
            and not lists.unsupported(play.ruleset, character, ability)
        ):
            pools.set_pool(play, who, ability, play.rating(who, ability), "case")


def _clear_table(play: Play) -> None:
    stop_fighting(play)
    if play.state.showdown:
        play.emit(ShowdownChanged(None))
    if play.state.chase:
        play.emit(ChaseChanged(None))
    for prompt in list(play.state.prompts.values()):
        deferring.call_off(play, prompt)
    for prompt in list(play.state.deferred.values()):
        deferring.call_off(play, prompt, warn=True)
    end_scene(play)
    if play.state.case.here:
        play.emit(ScenesOpened(()))


def wind_up(play: Play) -> None:
    """Leaves the party as it would be between cases. A case that was never ended awards nothing."""
    _clear_table(play)
    if play.state.case.closing:
        _close(play)
    elif not play.state.case.ended:
        _rest(play, ())
    attendance.forget_absences(play)


def next_case(play: Play, mystery: Document[Mystery]) -> None:
    if is_under_way(play.state):
        skipped = "The last case was not ended, so pools stay as they were and nobody improves yet."
        play.emit(Remark("warning", skipped))
    open_case(play, mystery)


def open_case(play: Play, mystery: Document[Mystery]) -> None:
    """Begins a case. The party carries on as it is; foes, results and the board stay behind."""
    _clear_table(play)
    if play.state.case.closing:
        _close(play)
    clear_timers(play, "", "result")
    for foe in play.state.foes:
        characters.remove(play, foe.id)
    last = play.state.case
    # Counters that the GM prepares between two cases are meant for the next.
    if is_under_way(play.state):
        counters.leave_case(play)
    play.emit(CaseOpened(play.number("case"), mystery))
    # Loading a mystery is not play. Games stored before `_BETWEEN_CASES` have only `ended` to say so.
    play.flag(*(flag for flag in _UNPLAYED if flag in last.flags or (last.ended and flag == _BETWEEN_CASES)))
    mark(play, "scenario start")
