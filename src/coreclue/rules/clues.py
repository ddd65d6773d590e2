"""Finding a clue never takes a roll. Nothing here tells the players what it says: `board` does that."""

from coreclue.model.character import Character
from coreclue.model.commands.story import GiveClue, MoveClue
from coreclue.model.errors import Refusal
from coreclue.model.events import ClueFound, ClueMoved, IntervalBegan
from coreclue.model.mystery import Clue
from coreclue.model.names import find, listed, shortened
from coreclue.model.reuse import FINDERS, reused
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import Found, State
from coreclue.rules import attendance, conditions
from coreclue.rules.effects.happening import Happening, announce, mark
from coreclue.rules.play import Play, perform
from coreclue.rules.pushes import make_push
from coreclue.rules.scenes import BETWEEN_SESSIONS, scene_called
from coreclue.rules.spends import spend_points
from coreclue.rules.timers import set_timer


def clue_called(state: State, id: str) -> Clue:
    """The clue with this id, this `{#name}`, or this id in the checker's report since a reload."""
    mystery = state.mystery
    kept = id if id in mystery.clue_by_id else mystery.aliases.get(id, id)
    if kept in mystery.clue_by_id:
        return mystery.clue_by_id[kept]
    if id in state.case.found:
        return state.case.found[id].clue
    named = {clue.name: clue for clue in mystery.clues if clue.name}
    if found := find(id, named):
        return named[found]
    raise Refusal("unknown_clue", f'No clue has the id "{id}". `coreclue check --json` lists them.')


def scene_of(state: State, clue: Clue) -> str:
    return state.case.moved.get(clue.id, clue.scene)


@reused(FINDERS)
def ability_for(ruleset: Ruleset, character: Character, clue: Clue) -> str | None:
    """Which of the clue's abilities they would use: the fullest pool. A rating is enough, even when it is empty."""
    rated = filter(None, (_rated_in(ruleset, character, ability) for ability in clue.abilities))
    return max(rated, key=lambda ability: character.pool(ruleset, ability), default=None)


def _rated_in(ruleset: Ruleset, character: Character, ability: str) -> str | None:
    own = ruleset.answering(character, ability)
    return own if own and character.ratings[own] else None


def hindrance(ruleset: Ruleset, character: Character, ability: str, cost: int) -> str | None:
    if cost and ruleset.switches.pushes and not character.pushes:
        return "no Pushes"
    if cost and not ruleset.switches.pushes and character.pool(ruleset, ability) < cost:
        return f"{character.pool(ruleset, ability)} left"
    return conditions.hindrance(ruleset, character, "investigative_spend" if cost else "act")


def qualified(ruleset: Ruleset, party: list[Character], clue: Clue) -> list[Character]:
    """Those of `party` who would find it as written. Where it takes several abilities, they may pool them."""
    if "inconspicuous" in clue.tags:
        return _noticers(ruleset, party, clue)
    if clue.all_abilities and not all(any(_rated_in(ruleset, c, a) for c in party) for a in clue.abilities):
        return []
    return [c for c in party if ability_for(ruleset, c, clue) or not (clue.abilities or clue.cost)]


def from_sources(state: State, clue: Clue) -> dict[str, str]:
    """The detective's Sources who could supply it, each with the ability."""
    ruleset, supplied = state.ruleset, {}
    lore = [ability for ability in clue.abilities if not ruleset.among(ability, ("Interpersonal",))]
    for source in state.sources:
        if known := [ability for ability in lore if source.sheet.rating(ruleset, ability)]:
            supplied[source.sheet.name] = known[0]
    return supplied


def _noticers(ruleset: Ruleset, party: list[Character], clue: Clue) -> list[Character]:
    """Those who notice an inconspicuous clue: the best pool, then the best rating, then all who tie."""
    sought = clue if clue.abilities else clue.but(abilities=(ruleset.roles.search,))
    keenness = {
        character.id: (character.pool(ruleset, ability), character.rating(ruleset, ability))
        for character in party
        if (ability := ability_for(ruleset, character, sought)) and not conditions.cannot(ruleset, character)
    }
    return [each for each in party if each.id in keenness and keenness[each.id] == max(keenness.values())]


def default_finder(ruleset: Ruleset, party: list[Character], clue: Clue) -> Character | None:
    """The one who gets it when nobody acted first: the fullest pool, then whoever has waited longest for the spotlight.

    With no ability to compare, a tie for the spotlight goes to the best rating in searching.
    """

    def claim(character: Character) -> tuple[int, int, int]:
        pool = character.pool(ruleset, ability_for(ruleset, character, clue) or "")
        return (
            pool,
            -character.spotlight,
            0 if clue.abilities else character.rating(ruleset, ruleset.roles.search),
        )

    able = (
        each
        for each in qualified(ruleset, party, clue)
        if not hindrance(ruleset, each, ability_for(ruleset, each, clue) or "", clue.cost)
    )
    return max(able, key=claim, default=None)


def missing_leverage(state: State, clue: Clue) -> list[Clue]:
    found = state.case.found
    needed = (state.mystery.clue_by_id.get(id) for id in clue.needs if id not in found or found[id].pending)
    return [clue for clue in needed if clue]


@perform.register
def give_clue(command: GiveClue, play: Play) -> None:
    finder = _finder(play, command)
    if finder.foe:
        raise Refusal("malformed", f"{finder.name} is a foe. Clues go to investigators.")
    clue = _written(play, command) if command.clue else _improvised(play, command)
    play.object("cannot_act", conditions.cannot(play.ruleset, finder))
    # Any believable approach earns a clue, so the GM may credit whoever she likes.
    ability = (
        play.ability(finder, command.ability) if command.ability else ability_for(play.ruleset, finder, clue)
    )
    cost = clue.cost if command.cost is None else command.cost
    ability = ability or next(iter(from_sources(play.state, clue).values()), None)
    if cost and ability is None:
        lacks = f"{finder.name} has no {listed(clue.abilities, 'or')}. " if clue.abilities else ""
        play.object("cannot_pay", f"{lacks}Say which ability pays for this clue.")
    found = Found(clue.but(spans=()), finder.id, ability or "", pending=clue.delay > 0)
    play.emit(ClueFound(found))
    play.flag(BETWEEN_SESSIONS, raised=False)
    play.spotlight(finder.id)
    if cost and play.ruleset.switches.pushes:
        make_push(play, finder.id, ability or "")
    elif cost and ability:
        spend_points(play, finder.id, ability, cost)
    announce(Happening("at", "clue", (finder.id,), ability=ability or "", core=clue.core), play)
    if found.pending:
        set_timer(play, "result", "", clue.id, clue.delay)
    else:
        _mark_interval(play, clue)


def _finder(play: Play, command: GiveClue) -> Character:
    if command.who:
        return play.named(command.who)
    party = attendance.present(play.state)
    if command.clue and (
        finder := default_finder(play.ruleset, party, clue_called(play.state, command.clue))
    ):
        return finder
    raise Refusal("malformed", "Say who finds it.")


def _written(play: Play, command: GiveClue) -> Clue:
    if command.text is not None:
        raise Refusal("malformed", "Give a clue from your notes or one that you make up, not both.")
    clue = clue_called(play.state, command.clue or "")
    if clue.id in play.state.case.found:
        play.object("found_already", "That clue has been found already.")
    for needed in missing_leverage(play.state, clue):
        play.object("needs_clue", f"This clue needs another first: “{shortened(needed.text, 80)}”")
    return clue


def _improvised(play: Play, command: GiveClue) -> Clue:
    if not (command.text or "").strip():
        raise Refusal("malformed", "Pick a clue from your notes, or write one of your own.")
    here = play.state.case.here
    scene = scene_called(play.state, command.scene).id if command.scene else here[-1] if here else ""
    return Clue(play.number("gm-clue"), scene, (command.text or "").strip(), core=command.core)


def result_arrives(play: Play, id: str) -> None:
    found = play.state.case.found.get(id)
    if found and found.pending:
        play.emit(ClueFound(found.but(pending=False)))
        _mark_interval(play, found.clue)


def _mark_interval(play: Play, clue: Clue) -> None:
    """Begins an interval if this is the scene's first core clue, wherever the notes had put it."""
    here, written = play.state.case.here, scene_of(play.state, clue)
    scene = written if written in here or not here else here[-1]
    if clue.core and scene not in play.state.case.intervals:
        play.emit(IntervalBegan(scene))
        if len(play.state.case.intervals) % max(play.ruleset.switches.interval_scenes, 1) == 0:
            conditions.lapse(play, "interval")
            mark(play, "interval")
    if clue.core:
        mark(play, "core clue")


@perform.register
def move_clue(command: MoveClue, play: Play) -> None:
    play.emit(ClueMoved(clue_called(play.state, command.clue).id, scene_called(play.state, command.scene).id))
