"""The GM's view of the whole game."""

from typing import Any

from coreclue.model.attempt import GM
from coreclue.model.character import Character
from coreclue.model.state import State, Task
from coreclue.rules import building, conditions, improvement
from coreclue.table.log import Line
from coreclue.table.reuse import Reuse
from coreclue.table.table import Table
from coreclue.table.views.base import (
    BoardView,
    FightView,
    QuickFightView,
    RecapView,
    View,
    board_of,
    clock_text,
    fight_view,
    quick_fight_view,
    recap_view,
)
from coreclue.table.views.prompts import PromptView, prompt_view
from coreclue.table.views.rules import RulesView, rules_view
from coreclue.table.views.sheets import SheetView, numbers_of, sheet_view
from coreclue.table.views.story import CaseView, NotesView, case_view, notes_view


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
    held: list[str]
    spotlight: int
    build: building.Build | None
    # Made at this table against the rules, and she has yet to allow it.
    needs_leave: bool
    away: bool
    illnesses: list[str]
    drive: str
    specialities: dict[str, tuple[str, ...]]
    tactics: Tactics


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
    fight: FightView | None
    quick_fight: QuickFightView | None
    board: BoardView
    recap: RecapView | None
    clock: str
    session: int
    log: list[Line]
    undo: StepView | None
    redo: StepView | None


def gm_view(table: Table) -> GmView:
    state = table.state
    reuse = table.reuse.at(state)
    active = [c for c in reuse.party if not c.effects or not conditions.cannot(state.ruleset, c)]
    level = len({character.spotlight for character in active}) < 2
    undo, redo = table.undoable(), table.redoable()
    return GmView(
        characters={c.name: numbers_of(c, reuse) for c in state.characters.values()},
        rules=reuse.part("rules", None, rules_view, state.rules),
        notes=reuse.part("notes", None, notes_view, state.notes),
        case=case_view(state, reuse),
        party=[_cast_of(state, character, reuse) for character in reuse.party],
        foes=[_cast_of(state, character, reuse) for character in state.characters.values() if character.foe],
        waited_longest=None if level else min(active, key=lambda character: character.spotlight).name,
        prompts=[prompt_view(state, prompt, GM) for prompt in state.prompts.values()],
        tasks={name: task for name, task in state.case.tasks.items() if task.done < task.total},
        fight=fight_view(state, GM),
        quick_fight=quick_fight_view(state, GM),
        board=board_of(state, GM, reuse),
        recap=recap_view(state, GM),
        clock=clock_text(state.clock),
        session=state.session,
        log=table.recent_lines(GM),
        undo=StepView(undo.seq, undo.label) if undo else None,
        redo=StepView(redo.seq, redo.label) if redo else None,
    )


def _cast_of(state: State, character: Character, reuse: Reuse) -> CastView:
    sheet = sheet_view(state, character, reuse)
    return reuse.part(("cast", character.id), (character, sheet), _cast, state, character, sheet, reuse)


def _cast(state: State, character: Character, sheet: SheetView, reuse: Reuse) -> CastView:
    marks, build = character.marks, None if character.foe else reuse.of(character, improvement.build_of)
    return CastView(
        id=character.id,
        sheet=sheet,
        hidden=character.hidden,
        minor=character.minor,
        gone=conditions.gone(state.ruleset, character),
        notes=character.notes,
        written_threshold=character.hit_threshold,
        held=list(conditions.held(state.ruleset, character)),
        spotlight=character.spotlight,
        build=build,
        needs_leave=bool(build and build.faults) and "banking" in marks and "allowed" not in marks,
        away="away" in marks,
        illnesses=list(character.illnesses),
        drive=character.drive,
        specialities=character.specialities,
        tactics=Tactics(*(getattr(character, field) for field in Tactics.__struct_fields__)),
    )
