"""What is to be rehearsed: a game to start from, and its script."""

from collections.abc import Collection, Sequence

from coreclue.model.character import Character, Sheet
from coreclue.model.commands.standard import RollCall
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery, with_sources
from coreclue.model.names import did_you_mean, find, fold, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.odds.scratch import Scratch, opened
from coreclue.rehearsal.party import completed, made_up_party
from coreclue.rehearsal.script import Script, is_fight, script_of
from coreclue.rules import building, cases, conditions

MOST_SCENES, MOST_PLAYERS, MOST_MORE_FOES = 300, 12, 5


class Plan(Value):
    state: State
    script: Script
    # The ids of the investigators who play.
    party: tuple[str, ...]
    more_foes: int
    # Sentences about what had to be made up.
    made_up: tuple[str, ...]
    # The titles of the scenes whose fights are left out.
    avoided: tuple[str, ...] = ()


def from_notes(
    ruleset: Ruleset,
    mystery: Mystery,
    party: Sequence[Sheet] = (),
    without: Collection[str] = (),
    more_foes: int = 0,
) -> Plan:
    """From the first scene. With no party it is the mystery's ready-made one, or else one that is made up."""
    sheets, made_up = list(party or (block.sheet for block in mystery.investigators)), []
    if not sheets:
        sheets = made_up_party(ruleset, mystery)
        made_up.append(
            "There is no party yet, so this one is made up: ordinary, and with every ability that is called for."
        )
    names = [sheet.name for sheet in sheets]
    for name in without:
        if not find(name, names):
            raise BadInput(
                f'Nobody in the party is called "{name}".{did_you_mean(name, names) or f" It has {listed(names)}."}'
            )
    sheets = [sheet for sheet in sheets if not find(sheet.name, without)]
    _check_size(len(sheets))
    game = opened(ruleset, mystery)
    sheets = [building.with_tracks(ruleset, each) for each in sheets]
    if partial := [sheet.name for sheet in sheets if completed(ruleset, sheet) != sheet]:
        made_up.append(
            f"Ordinary ratings stand in for the basic ones that are missing for {listed(partial)}."
        )
    for sheet in sheets:
        game.add(completed(ruleset, sheet))
    return _plan(game.state, [each.id for each in game.state.party], more_foes, made_up)


def from_table(state: State, party: Collection[str], from_here: bool, more_foes: int = 0) -> Plan:
    """With the investigators who have these ids: as the table stands, or else fresh from the first scene."""
    players = [each for each in conditions.living(state) if each.id in party]
    mystery = with_sources(state.mystery, state.sources)
    if not state.party:
        return from_notes(state.ruleset, mystery, more_foes=more_foes)
    _check_size(len(players))
    if not from_here:
        return from_notes(state.ruleset, mystery, [_fresh(state, each) for each in players], (), more_foes)
    left = (state.scene(id) for id in state.case.entered if id not in state.case.here)
    if state.case.ended or any(scene and "conclusion" in scene.types for scene in left):
        raise BadInput("This case is over. Rehearse it from the start, or load the next one.")
    game = Scratch(state, lambda: 3)
    game.do(RollCall(tuple(each.name for each in players)))
    return _plan(game.state, [each.id for each in players], more_foes, [])


def fight_scenes(plan: Plan) -> tuple[str, ...]:
    """The titles of the scenes with a fight that may still come, whether or not it is left out."""
    case = plan.state.case
    ahead = (
        each for each in plan.state.mystery.scenes if each.id not in case.entered or each.id in case.here
    )
    titles = (each.title for each in ahead if any(map(is_fight, plan.script.beats.get(each.id, ()))))
    return tuple(dict.fromkeys(titles))


def avoiding(plan: Plan, titles: Collection[str]) -> Plan:
    """With the fights of these scenes left out, as if the party got past them unhurt."""
    known = fight_scenes(plan)
    for title in titles:
        if not find(title, known):
            others = listed([f'"{each}"' for each in known])
            hint = f"There are fights in {others}." if known else "These notes have no fights."
            raise BadInput(f'No scene called "{title}" has a fight. {hint}')
    wanted = {find(title, known) for title in titles}
    return plan.but(avoided=tuple(title for title in known if title in wanted))


def _fresh(state: State, character: Character) -> Sheet:
    """As they would begin this case, with the cards that they brought to it."""
    sheet = cases.fresh_sheet(state, character)
    written = (
        block.sheet for block in state.mystery.investigators if fold(block.sheet.name) == fold(sheet.name)
    )
    lasting = [
        f"{card.deck}: {card.title}"
        for effect, card in character.hand
        if card.continuity and card.deck not in cases.KEPT_DECKS and effect.case != state.case.id
    ]
    named = [*sheet.starting_cards, *lasting, *(title for each in written for title in each.starting_cards)]
    cards = (card for title in named if (card := state.deck.card(title)))
    return sheet.but(starting_cards=tuple(dict.fromkeys(f"{card.deck}: {card.title}" for card in cards)))


def _check_size(players: int) -> None:
    if not players:
        raise BadInput("A rehearsal needs at least one investigator. Leave someone in.")
    if players > MOST_PLAYERS:
        raise BadInput(
            f"A rehearsal takes at most {MOST_PLAYERS} investigators, not {players}. Leave some out."
        )


def _plan(state: State, party: list[str], more_foes: int, made_up: list[str]) -> Plan:
    scenes = len(state.mystery.scenes)
    if not scenes:
        raise BadInput("These notes have no scenes to rehearse. Give each scene a heading.")
    if scenes > MOST_SCENES:
        raise BadInput(
            f"A rehearsal takes at most {MOST_SCENES} scenes, not {scenes}. Rehearse one case at a time."
        )
    if abs(more_foes) > MOST_MORE_FOES:
        raise BadInput(f"Add or take away at most {MOST_MORE_FOES} foes, not {abs(more_foes)}.")
    if more_foes and state.ruleset.system.dice_ratings:
        raise BadInput(
            "A Challenge has no number of foes. Change its Advance and Hold in your notes instead."
        )
    return Plan(state, script_of(state, more_foes), tuple(party), more_foes, tuple(made_up))
