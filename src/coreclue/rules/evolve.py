"""State plus event gives state. It never rolls, decides or refuses, so a stored game always replays alike."""

from collections.abc import Mapping
from functools import cache, singledispatch
from typing import TypeVar

from coreclue.model import events as e
from coreclue.model.corkboard import UNTOUCHED
from coreclue.model.state import NO_CASE_YET, WORDS_KEPT, Blow, Case, State
from coreclue.rules.evolve_book import BookEvent, evolve_book

K = TypeVar("K")
V = TypeVar("V")


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    return {kept: value for kept, value in mapping.items() if kept != key}


def evolve(state: State, event: e.Event) -> State:
    return _rule_for(type(event))(event, state)


def _character(state: State, who: str, **changes: object) -> State:
    return state.but(characters=state.characters | {who: state.characters[who].but(**changes)})


def _case(state: State, **changes: object) -> State:
    return state.but(case=state.case.but(**changes))


def _desk(state: State, **changes: object) -> State:
    return state.but(desk=state.desk.but(**changes))


@singledispatch
def _apply(event: e.Event, state: State) -> State:
    raise TypeError(f"Nothing applies {type(event).__name__}")


_rule_for = cache(_apply.dispatch)


@_apply.register
def _(event: e.Won | e.Concluded | e.Remark, state: State) -> State:
    """These are only for the log."""
    return state


@_apply.register
def _(event: e.Rolled, state: State) -> State:
    return state if state.characters[event.attempt.who].foe else state.but(latest_roll=event.attempt)


@_apply.register
def _(event: e.RulesetChosen, state: State) -> State:
    return state.but(rules=event.rules)


@_apply.register
def _(event: e.CaseOpened, state: State) -> State:
    last = state.case
    unplayed = last.id == NO_CASE_YET and not (last.entered or last.found or last.board or state.book.entries)
    past = state.past if unplayed else (*state.past, last)
    return state.but(case=Case(event.id, event.mystery, epoch=last.epoch), past=past, latest_roll=None)


@_apply.register
def _(event: e.MysteryRevised, state: State) -> State:
    return _desk(state, revisions=state.desk.revisions | {state.case.id: event.mystery})


@_apply.register
def _(event: e.Ended, state: State) -> State:
    if event.what == "case":
        return _case(state, ended=True)
    return state.but(session=state.session + 1)


@_apply.register
def _(event: e.Awarded, state: State) -> State:
    awards = state.case.awards
    return _case(state, awards=awards | {event.who: awards.get(event.who, 0) + event.points})


@_apply.register
def _(event: e.Numbered, state: State) -> State:
    return _desk(state, numbers=state.desk.numbers | {event.series: event.number})


@_apply.register
def _(event: e.DraftSaved, state: State) -> State:
    drafts = state.desk.drafts
    return _desk(state, drafts=drafts | {event.id: event.draft} if event.draft else without(drafts, event.id))


@_apply.register
def _(event: e.CharacterSet | e.Rebuilt, state: State) -> State:
    return state.but(characters=state.characters | {event.character.id: event.character})


@_apply.register
def _(event: e.SourcesBrought, state: State) -> State:
    return state.but(brought_sources=event.sources)


@_apply.register
def _(event: e.CharacterRemoved, state: State) -> State:
    return state.but(characters=without(state.characters, event.who))


@_apply.register
def _(event: e.Revealed, state: State) -> State:
    return _character(state, event.who, hidden=False)


@_apply.register
def _(event: e.FoePlaced, state: State) -> State:
    hidden = event.left_behind or state.characters[event.who].hidden
    return _character(state, event.who, scene=event.scene, left_behind=event.left_behind, hidden=hidden)


@_apply.register
def _(event: e.RollCalled, state: State) -> State:
    return state.but(roll_call_session=state.session, roll_call_time=event.at)


@_apply.register
def _(event: e.Seated, state: State) -> State:
    return state.but(characters={id: state.characters[id] for id in event.order} | state.characters)


@_apply.register
def _(event: e.PoolChanged, state: State) -> State:
    character = state.characters[event.who]
    ratings = (
        character.ratings if event.ability in character.ratings else character.ratings | {event.ability: 0}
    )
    return _character(state, event.who, ratings=ratings, pools=character.pools | {event.ability: event.to})


@_apply.register
def _(event: e.RatingChanged, state: State) -> State:
    character = state.characters[event.who]
    pools = {event.ability: 0} | character.pools
    return _character(state, event.who, ratings=character.ratings | {event.ability: event.to}, pools=pools)


@_apply.register
def _(event: e.Marked, state: State) -> State:
    marks = without(state.characters[event.who].marks, event.mark)
    return _character(
        state, event.who, marks=marks if event.value is None else marks | {event.mark: event.value}
    )


@_apply.register
def _(event: e.EffectGained, state: State) -> State:
    return _character(state, event.who, effects=(*state.characters[event.who].effects, event.effect))


@_apply.register
def _(event: e.EffectLost, state: State) -> State:
    held = state.characters[event.who].effects
    return _character(
        state,
        event.who,
        effects=tuple(old for old in held if (old.key, old.id) != (event.effect.key, event.effect.id)),
    )


@_apply.register
def _(event: e.Spotlit, state: State) -> State:
    return _character(state, event.who, spotlight=event.at)


@_apply.register
def _(event: e.PromptOpened, state: State) -> State:
    id = event.prompt.id
    return state.but(prompts=state.prompts | {id: event.prompt}, deferred=without(state.deferred, id))


@_apply.register
def _(event: e.PromptClosed, state: State) -> State:
    return state.but(prompts=without(state.prompts, event.id), deferred=without(state.deferred, event.id))


@_apply.register
def _(event: e.PromptDeferred, state: State) -> State:
    deferred = state.deferred | {event.id: state.prompts[event.id]}
    return state.but(prompts=without(state.prompts, event.id), deferred=deferred)


@_apply.register
def _(event: e.SceneImprovised, state: State) -> State:
    case, id = state.case, event.scene.id
    after = event.after or (case.here[-1] if case.here and id not in case.improvised else "")
    follows = case.follows | {id: after} if after else case.follows
    return _case(state, improvised=case.improvised | {id: event.scene}, follows=follows)


@_apply.register
def _(event: e.ScenesOpened, state: State) -> State:
    entered = tuple(dict.fromkeys((*state.case.entered, *event.here)))
    entered_at = dict.fromkeys(event.here, state.moment) | state.case.entered_at
    return _case(
        state,
        here=event.here,
        entered=entered,
        entered_at=entered_at,
        steps=state.case.steps + 1,
        ended=state.case.ended and not event.here,
    )


@_apply.register
def _(event: e.ClueFound, state: State) -> State:
    return _case(state, found=state.case.found | {event.found.clue.id: event.found})


@_apply.register
def _(event: e.CluesSplit, state: State) -> State:
    return _case(state, found=state.case.found | {part.clue.id: part for part in event.parts})


@_apply.register
def _(event: e.ClueMoved, state: State) -> State:
    return _case(state, moved=state.case.moved | {event.clue: event.scene})


@_apply.register
def _(event: e.IntervalBegan, state: State) -> State:
    return _case(state, intervals=(*state.case.intervals, event.scene))


@_apply.register
def _(event: e.Posted, state: State) -> State:
    item, posted = event.shared, state.case.posted
    # A reminder keeps the time of the item that it repeats.
    earlier = [posted[id] for id in (item.id, *item.replaces[: item.recalled]) if id in posted]
    moment = earlier[0] if earlier else state.moment
    return _case(
        state,
        board=state.case.board | {item.id: item},
        posted=posted | {item.id: moment},
        steps=state.case.steps + 1,
    )


@_apply.register
def _(event: e.Withdrawn, state: State) -> State:
    return _case(state, board=without(state.case.board, event.id))


@_apply.register
def _(event: e.NoteWritten, state: State) -> State:
    return _desk(state, notes=state.desk.notes | {event.note.id: event.note})


@_apply.register
def _(event: e.NoteErased, state: State) -> State:
    return _desk(state, notes=without(state.desk.notes, event.id))


@_apply.register
def _(event: e.CardsPinned | e.StringChanged | e.BoardHeaded, state: State) -> State:
    board = state.desk.boards.get(event.case, UNTOUCHED)
    match event:
        case e.CardsPinned(private=True):
            board = board.but(private_pins=board.private_pins | event.pins)
        case e.CardsPinned():
            board = board.but(pins=board.pins | event.pins)
        case e.StringChanged(_, id, string):
            board = board.but(strings=board.strings | {id: string} if string else without(board.strings, id))
        case e.BoardHeaded():
            board = board.but(heading=event.heading)
    return _desk(state, boards=state.desk.boards | {event.case: board})


@_apply.register
def _(event: e.WallChanged, state: State) -> State:
    return _case(state, on_wall=event.shown)


@_apply.register
def _(event: BookEvent, state: State) -> State:
    steps = state.case.steps + isinstance(event, e.EntryRevealed)
    return _case(state, steps=steps).but(book=evolve_book(state.book, event))


@_apply.register
def _(event: e.Whispered, state: State) -> State:
    kept = (*state.desk.words.get(event.who, ()), event.word)[-WORDS_KEPT:]
    return _desk(state, words=state.desk.words | {event.who: kept})


@_apply.register
def _(event: e.Jotted, state: State) -> State:
    return _desk(state, jottings=state.desk.jottings | {event.jotting.id: event.jotting})


@_apply.register
def _(event: e.JottingErased, state: State) -> State:
    return _desk(state, jottings=without(state.desk.jottings, event.id))


@_apply.register
def _(event: e.PortraitSet, state: State) -> State:
    others = without(state.desk.portraits, event.who)
    return _desk(state, portraits=others | {event.who: event.picture} if event.picture else others)


@_apply.register
def _(event: e.DateSet, state: State) -> State:
    return _case(state, epoch=event.epoch)


@_apply.register
def _(event: e.TimelineChanged, state: State) -> State:
    timeline = state.case.timeline
    changed = timeline | {event.id: event.happened} if event.happened else without(timeline, event.id)
    return _case(state, timeline=changed)


@_apply.register
def _(event: e.FateNoted, state: State) -> State:
    others = tuple(each for each in state.case.fates if each != event.fate)
    return _case(state, fates=others + (event.fate,) * event.holds)


@_apply.register
def _(event: e.FightChanged, state: State) -> State:
    return state.but(fight=event.fight)


@_apply.register
def _(event: e.TimePassed, state: State) -> State:
    return state.but(clock=state.clock + event.minutes, blow=None)


@_apply.register
def _(event: e.TimerSet, state: State) -> State:
    return state.but(timers=without(state.timers, event.timer.key) | {event.timer.key: event.timer})


@_apply.register
def _(event: e.TimerCleared, state: State) -> State:
    return state.but(timers=without(state.timers, event.key))


@_apply.register
def _(event: e.EffectChanged, state: State) -> State:
    held = state.characters[event.who].effects
    return _character(
        state, event.who, effects=tuple(event.effect if old.id == event.effect.id else old for old in held)
    )


@_apply.register
def _(event: e.ItemsChanged, state: State) -> State:
    return _character(state, event.who, items=event.items)


@_apply.register
def _(event: e.GearVanished, state: State) -> State:
    holder = state.characters[event.who]
    owned = (*holder.vanished, *holder.effects)
    kept = tuple(each for each in owned if each.id not in event.cards)
    return _character(
        state, event.who, effects=kept, vanished=tuple(each for each in owned if each not in kept)
    )


@_apply.register
def _(event: e.PushesChanged, state: State) -> State:
    return _character(state, event.who, pushes=event.to)


@_apply.register
def _(event: e.QuickFightChanged, state: State) -> State:
    return state.but(quick=event.fight)


@_apply.register
def _(event: e.CaseFlagged, state: State) -> State:
    return _case(state, flags=event.flags, closing=event.closing)


@_apply.register
def _(event: e.TableTimeCounted, state: State) -> State:
    return state.but(table_time=event.at)


@_apply.register
def _(event: e.CharacterNoted, state: State) -> State:
    given = {
        name: value for name in event.__struct_fields__[1:] if (value := getattr(event, name)) is not None
    }
    return _character(state, event.who, **given)


@_apply.register
def _(event: e.ShowdownChanged, state: State) -> State:
    return state.but(showdown=event.showdown)


@_apply.register
def _(event: e.ChaseChanged, state: State) -> State:
    return state.but(chase=event.chase)


@_apply.register
def _(event: e.CounterChanged, state: State) -> State:
    counters = state.counters | {event.name: event.tally} if event.tally else None
    return state.but(counters=counters or without(state.counters, event.name))


@_apply.register
def _(event: e.TaskAdvanced, state: State) -> State:
    return _case(state, tasks=state.case.tasks | {event.name: event.task})


@_apply.register
def _(event: e.Hit, state: State) -> State:
    spare = max(event.armor - event.die - sum(modifier.amount for modifier in event.modifiers), 0)
    return state.but(blow=None if event.track else Blow(event.who, event.target, event.damage, spare))
