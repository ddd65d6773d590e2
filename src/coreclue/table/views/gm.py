"""The GM's view of the whole game."""

from functools import lru_cache
from typing import Any, Literal

import msgspec

from coreclue.model.attempt import GM
from coreclue.model.character import Character
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.rules import building, conditions
from coreclue.table import replies
from coreclue.table.log import Line
from coreclue.table.table import Table
from coreclue.table.views.base import (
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
from coreclue.table.views.prompts import PromptView, prompt_view
from coreclue.table.views.sheets import SheetView, sheet_view
from coreclue.table.views.story import CaseView, NotesView, case_view, notes_view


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


class RulesView(View):
    name: str
    game: Literal["standard", "quickshock", "one-2-one"]
    abilities: list[Ability]
    catalogue: list[str]
    tracks: dict[str, str]
    conditions: dict[str, str]
    armor: list[str]
    weapons: list[str]
    # What the editor starts from.
    new_character: dict[str, int]
    new_foe: dict[str, int]
    switches: dict[str, bool | int | str]
    challenge_tables: list[str]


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
    active = [character for character in state.party if not conditions.cannot(state.ruleset, character)]
    level = len({character.spotlight for character in active}) < 2
    undo, redo = table.undoable(), table.redoable()
    return GmView(
        characters=replies.characters(state, GM),
        rules=_rules(state.rules),
        notes=notes_view(state.notes),
        case=case_view(state),
        party=[_cast(state, character) for character in state.party],
        foes=[_cast(state, character) for character in state.characters.values() if character.foe],
        waited_longest=None if level else min(active, key=lambda character: character.spotlight).name,
        prompts=[prompt_view(state, prompt, GM) for prompt in state.prompts.values()],
        fight=fight_view(state, GM),
        quick_fight=quick_fight_view(state, GM),
        board=board_view(state, GM),
        recap=recap_view(state, GM),
        clock=clock_text(state.clock),
        session=state.session,
        log=table.recent_lines(GM),
        undo=StepView(undo.seq, undo.label) if undo else None,
        redo=StepView(redo.seq, redo.label) if redo else None,
    )


def _cast(state: State, character: Character) -> CastView:
    return CastView(
        id=character.id,
        sheet=sheet_view(state, character),
        hidden=character.hidden,
        minor=character.minor,
        gone=conditions.gone(state.ruleset, character),
        notes=character.notes,
        written_threshold=character.hit_threshold,
        held=list(conditions.held(state.ruleset, character)),
        spotlight=character.spotlight,
        build=None
        if character.foe
        else building.tally(state.ruleset, character, len(state.party), character.marks.get("budget")),
    )


@lru_cache(maxsize=64)
def _rules(rules: Document[Ruleset]) -> RulesView:
    ruleset = rules.value
    return RulesView(
        name=ruleset.name,
        game=ruleset.game,
        abilities=sorted(
            (ruleset.ability(name) for name in ruleset.abilities), key=lambda ability: ability.name
        ),
        catalogue=sorted(ruleset.spellings()),
        tracks={role: track.ability for role, track in ruleset.tracks.items() if track.bands},
        conditions={key: condition.label for key, condition in ruleset.conditions.items()},
        armor=list(ruleset.armor),
        switches=msgspec.structs.asdict(ruleset.switches),
        challenge_tables=list(ruleset.quickshock.challenge_tables),
        weapons=list(ruleset.weapons),
        new_character={track.ability: 8 for track in ruleset.tracks.values()}
        | {ruleset.roles.dodge: 1 if ruleset.game == "one-2-one" else 4},
        new_foe=dict.fromkeys(
            (
                ruleset.roles.dodge,
                *(t.ability for r, t in ruleset.tracks.items() if r == "health"),
                ruleset.roles.melee,
            ),
            6,
        ),
    )
