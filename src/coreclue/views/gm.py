"""The GM's view of the whole game."""

from typing import Any

from coreclue.model.attempt import GM
from coreclue.model.book import Picture
from coreclue.model.character import Character
from coreclue.model.corkboard import OnWall
from coreclue.model.state import PrivateWord, State, Task
from coreclue.rules import building, conditions, deferring, improvement
from coreclue.rules.corkboard.wall import on_wall
from coreclue.rules.fights import defenses
from coreclue.store.log import Entry, Line
from coreclue.table.replies import characters
from coreclue.table.table import Table
from coreclue.views.attendance import AttendanceView, attendance_view
from coreclue.views.base import (
    BoardView,
    FightView,
    QuickFightView,
    RecapView,
    View,
    board_view,
    clock_text,
    fight_view,
    quick_fight_view,
    recap_view,
)
from coreclue.views.book import BookView, book_view
from coreclue.views.chases import ChaseSecrets, ChaseView, chase_secrets, chase_view
from coreclue.views.corkboard import CorkboardView, corkboard_view
from coreclue.views.counters import GmCounterView, gm_counters
from coreclue.views.endings import EndingView, ending_view
from coreclue.views.pictures import portraits_view
from coreclue.views.prompts import PromptView, prompt_views
from coreclue.views.rules import RulesView, rules_view
from coreclue.views.sheets import SheetView, sheet_view
from coreclue.views.story import CaseView, NotesView, case_view, notes_view
from coreclue.views.viewers import viewer_at


class Tactics(View):
    pattern: tuple[int, ...]
    attack_bonus: int | None
    attacks: int
    alertness: int
    stealth: int


class CastView(View):
    id: str
    sheet: SheetView
    hidden: bool
    minor: bool
    gone: bool
    notes: str
    # As she wrote them, for the editor.
    written_threshold: int | None
    written_defenses: dict[str, int]
    held: list[str]
    spotlight: int
    build: building.Build | None
    # Made at this table against the rules, and she has yet to allow it.
    needs_leave: bool
    away: bool
    # What is kept for their return: each prompt's title, by its id.
    deferred: dict[str, str]
    illnesses: list[str]
    drive: str
    templates: tuple[str, ...]
    specialities: dict[str, tuple[str, ...]]
    tactics: Tactics
    words: tuple[PrivateWord, ...]


class StepView(View):
    action: int
    label: str


class GmView(View):
    characters: dict[str, dict[str, Any]]
    rules: RulesView
    notes: NotesView
    case: CaseView
    party: list[CastView]
    foes: list[CastView]
    # Whoever has gone longest without the spotlight.
    waited_longest: str | None
    prompts: list[PromptView]
    # Continuing challenges that are under way.
    tasks: dict[str, Task]
    counters: list[GmCounterView]
    fight: FightView | None
    quick_fight: QuickFightView | None
    chase: ChaseView | None
    chase_secrets: ChaseSecrets | None
    board: BoardView
    corkboard: CorkboardView
    on_wall: OnWall | None
    book: BookView
    portraits: dict[str, Picture]
    recap: RecapView | None
    clock: str
    attendance: AttendanceView
    session: int
    ending: EndingView
    log: list[Line]
    undo: StepView | None
    redo: StepView | None


def gm_view(table: Table) -> GmView:
    state, viewer = table.state, viewer_at(GM)
    return GmView(
        characters=characters(state, GM),
        rules=rules_view(state.rules),
        notes=notes_view(state.notes),
        case=case_view(state),
        party=[cast_view(state, character) for character in state.party],
        foes=[cast_view(state, character) for character in state.characters.values() if character.foe],
        waited_longest=waited_longest(state),
        prompts=prompt_views(state, GM),
        tasks=tasks_under_way(state),
        counters=gm_counters(state),
        fight=fight_view(state, viewer),
        quick_fight=quick_fight_view(state, viewer),
        chase=chase_view(state),
        chase_secrets=chase_secrets(state),
        board=board_view(state, viewer),
        corkboard=corkboard_view(state, viewer),
        on_wall=on_wall(state),
        book=book_view(state),
        portraits=portraits_view(state),
        recap=recap_view(state),
        clock=clock_text(state),
        attendance=attendance_view(state),
        session=state.session,
        ending=ending_view(state),
        log=table.recent_lines(GM),
        undo=step_view(table.undoable()),
        redo=step_view(table.redoable()),
    )


def waited_longest(state: State) -> str | None:
    active = [c for c in state.party if not conditions.cannot(state.ruleset, c)]
    level = len({character.spotlight for character in active}) < 2
    return None if level else min(active, key=lambda character: character.spotlight).name


def tasks_under_way(state: State) -> dict[str, Task]:
    return {name: task for name, task in state.case.tasks.items() if task.done < task.total}


def step_view(action: Entry | None) -> StepView | None:
    return StepView(action.seq, action.label) if action else None


def cast_view(state: State, character: Character) -> CastView:
    marks, build = character.marks, None if character.foe else improvement.build_of(state, character)
    return CastView(
        id=character.id,
        sheet=sheet_view(state, character),
        hidden=character.hidden,
        minor=character.minor,
        gone=conditions.gone(state.ruleset, character),
        notes=character.notes,
        written_threshold=character.hit_threshold,
        written_defenses={
            name: points
            for name, points in character.defenses.items()
            if name in defenses.figure_names(state.ruleset)
        },
        held=list(conditions.held(state.ruleset, character)),
        spotlight=character.spotlight,
        build=build,
        needs_leave=bool(build and build.faults) and "banking" in marks and "allowed" not in marks,
        away="away" in marks,
        deferred={
            id: deferring.title_of(each) for id, each in state.deferred.items() if each.who == character.id
        },
        illnesses=list(character.illnesses),
        drive=character.drive,
        templates=building.template_names(state.ruleset, character),
        specialities=character.specialities,
        words=state.desk.words.get(character.id, ()),
        tactics=Tactics(*(getattr(character, field) for field in Tactics.__struct_fields__)),
    )
