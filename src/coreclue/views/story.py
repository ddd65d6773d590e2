"""The GM's view of the case: her notes, how far the players have got, and who can find each clue."""

from functools import lru_cache

import msgspec

from coreclue.model.character import Character, Sheet
from coreclue.model.effect import Outcome
from coreclue.model.mystery import (
    Block,
    Clue,
    Handout,
    Mystery,
    Reaction,
    Revelation,
    Scene,
    StatBlock,
    WrittenChallenge,
    with_sources,
)
from coreclue.model.reuse import FINDERS, reused
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.mystery.check.reach import Outlook, Progress, outlook
from coreclue.rules import attendance, cases, clues, conditions, improvised_scenes, pipe_clues, reactions
from coreclue.rules.one2one import rolling
from coreclue.table.figures import duration
from coreclue.views.base import View


class ClueView(View):
    clue: Clue
    # Clues that ask the same of a finder share an entry in `CaseView.finders`.
    asks: str


class NotesView(View):
    title: str
    background: tuple[Block, ...]
    scenes: tuple[Scene, ...]
    clues: list[ClueView]
    handouts: tuple[Handout, ...]
    foes: tuple[StatBlock, ...]
    revelations: tuple[Revelation, ...]
    challenges: tuple[WrittenChallenge, ...]
    sources: tuple[StatBlock, ...]
    reactions: tuple[Reaction, ...]
    # The notes were made from a PDF, whose pages she can look at.
    printed: bool


class Finder(View):
    name: str
    ability: str
    pool: int
    hindrance: str | None
    # The Source who would tell them.
    through: str = ""
    # For a restricted clue that several could know: it is theirs if nobody acted first.
    by_default: bool = False


class FoundView(View):
    clue: Clue
    who: str
    ability: str
    # How long until a timed result arrives.
    due: str | None
    # What sharing it offers, as her notes now have it.
    to_share: str
    more: str


class CaseView(View):
    here: list[str]
    entered: tuple[str, ...]
    improvised: list[Scene]
    # Each of those, to the scene that led to it.
    follows: dict[str, str]
    # Reactions, hazards and sub-plots: hers to drop in at any time.
    ready: list[str]
    found: dict[str, FoundView]
    moved: dict[str, str]
    # Clues and handouts, to who has been shown them.
    shared: dict[str, list[str]]
    # Items on the case board, to the clue or handout behind each.
    sources: dict[str, str]
    finders: dict[str, list[Finder]]
    outlook: Outlook
    # Pipe clues whose scene has come.
    pipes_due: list[str]
    interval: int
    ended: bool
    reaction_due: reactions.Due | None
    # The rows of the table of reactions that she has played.
    reactions_played: list[str]
    # Each written Challenge that has been rolled, to how it came out the last time.
    outcomes: dict[str, Outcome]
    # The Sources that the detective keeps from an earlier case.
    kept_sources: tuple[StatBlock, ...]


def _asks(clue: Clue) -> str:
    ways = (clue.all_abilities, "inconspicuous" in clue.tags, "restricted" in clue.tags)
    return f"{'|'.join(clue.abilities)}:{''.join(f'{way:d}' for way in ways)}:{clue.cost}"


@lru_cache(maxsize=64)
def notes_view(notes: Document[Mystery]) -> NotesView:
    mystery = notes.value
    views = [ClueView(clue, _asks(clue)) for clue in mystery.clues]
    return NotesView(
        mystery.title,
        mystery.background,
        mystery.scenes,
        views,
        mystery.handouts,
        mystery.foes,
        mystery.revelations,
        mystery.challenges,
        mystery.sources,
        mystery.reactions,
        bool(mystery.printed),
    )


def _all_finders(state: State) -> dict[str, list[Finder]]:
    """For each thing that a clue can ask of a finder, who could find it."""
    kinds, party = {view.asks: view.clue for view in notes_view(state.notes).clues}, attendance.present(state)
    return {asks: _finders_of(state, party, clue) for asks, clue in kinds.items()}


def case_view(state: State) -> CaseView:
    case, entered = state.case, set(state.case.entered)
    shared: dict[str, list[str]] = {}
    for item in case.board.values():
        reader = state.characters.get(item.to or "")
        shared.setdefault(item.source, []).append(reader.name if reader else "everyone")
    return CaseView(
        here=[id for id in case.here if state.scene(id)],
        entered=case.entered,
        improvised=list(case.improvised.values()),
        follows=case.follows,
        ready=[
            s.id
            for s in state.mystery.scenes
            if {"reaction", "hazard", "subplot"} & set(s.types) and s.id not in entered
        ],
        found={id: _found(state, id) for id in case.found},
        moved=case.moved,
        shared=shared,
        sources={id: item.source for id, item in case.board.items()},
        finders=_all_finders(state),
        outlook=_outlook(state),
        pipes_due=pipe_clues.due(state),
        interval=len(case.intervals) // max(state.ruleset.switches.interval_scenes, 1) + 1,
        ended=case.ended,
        reaction_due=reactions.due(state),
        reactions_played=[row.id for row in state.mystery.reactions if reactions.is_played(state, row)],
        outcomes=rolling.outcomes(state),
        kept_sources=() if state.mystery.sources else state.sources,
    )


def _found(state: State, id: str) -> FoundView:
    found, clue = state.case.found[id], clues.clue_called(state, id)
    who = state.characters.get(found.who)
    timer = (
        next((t for t in state.timers.values() if t.kind == "result" and t.what == id), None)
        if found.pending
        else None
    )
    return FoundView(
        found.clue,
        who.name if who else "Someone",
        found.ability,
        duration(timer.due - state.clock) if timer else None,
        clue.to_share,
        clue.more,
    )


def _finders_of(state: State, party: list[Character], clue: Clue) -> list[Finder]:
    finders = [_finder(state.ruleset, each, clue) for each in clues.qualified(state.ruleset, party, clue)]
    if "restricted" in clue.tags and len(finders) > 1:
        chosen = clues.default_finder(state.ruleset, party, clue)
        finders = [
            msgspec.structs.replace(each, by_default=True) if chosen and each.name == chosen.name else each
            for each in finders
        ]
    for detective in [] if finders else party[:1]:
        finders += [
            Finder(detective.name, a, detective.pushes, None, source)
            for source, a in clues.from_sources(state, clue).items()
        ]
    return finders


@reused(FINDERS)
def _finder(ruleset: Ruleset, character: Character, clue: Clue) -> Finder:
    ability = clues.ability_for(ruleset, character, clue) or ""
    pool = character.pushes if ruleset.switches.pushes else character.pool(ruleset, ability)
    return Finder(character.name, ability, pool, clues.hindrance(ruleset, character, ability, clue.cost))


def mapped_mystery(state: State) -> Mystery:
    """What the map draws: her scenes, and those that she has improvised."""
    return improvised_scenes.with_improvised(state)


def party_sheets(state: State) -> list[Sheet]:
    """Fresh, as they would start a case."""
    return [cases.fresh_sheet(state, character) for character in conditions.living(state)]


def _outlook(state: State) -> Outlook:
    case = state.case
    # A result still on its way leads nowhere yet, but nothing stands between them and it.
    progress = Progress(frozenset(case.entered), frozenset(case.found), case.moved)
    standing = msgspec.json.encode((party_sheets(state), state.sources, progress), order="deterministic")
    return _worked_out(state.notes, state.rules, standing)


@lru_cache(maxsize=512)
def _worked_out(notes: Document[Mystery], rules: Document[Ruleset], standing: bytes) -> Outlook:
    """Keyed by what it depends on, so that it runs only when clues, scenes or the party change."""
    party, sources, progress = msgspec.json.decode(
        standing, type=tuple[list[Sheet], tuple[StatBlock, ...], Progress]
    )
    return outlook(with_sources(notes.value, sources), rules.value, party or None, progress)
