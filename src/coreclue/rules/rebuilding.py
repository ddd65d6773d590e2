"""A player's corrections to their own investigator, until the GM locks the builds."""

from coreclue.model.character import Character, Sheet
from coreclue.model.commands.characters import Rebuild
from coreclue.model.errors import Refusal
from coreclue.model.events import Rebuilt
from coreclue.model.names import find
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules import building, characters, conditions, group
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import kits


def objection(state: State, character: Character) -> str | None:
    """Why they cannot change their build now, if they cannot."""
    if state.ruleset.switches.builds_locked:
        return "The GM has locked the builds. Ask her to make the change, or to unlock them."
    if character.foe or conditions.gone(state.ruleset, character):
        return f"{character.name} is not an investigator in play."
    in_fight = state.fight or (state.quick and not state.quick.over)
    if in_fight or any(prompt.who == character.id for prompt in state.prompts.values()):
        return "A build cannot change during a fight or a roll. Finish that first."
    return None


def as_bought(ruleset: Ruleset, character: Character) -> dict[str, int]:
    """Their ratings without the free points, contacts and covers, under the ruleset's names."""
    free = building.free_points(ruleset, character)
    names = (ruleset.ability(name).name for name in character.ratings if not ruleset.is_store(name))
    bought = {name: character.rating(ruleset, name) - free.get(name, 0) for name in names}
    return {name: points for name, points in bought.items() if points > 0}


def starting_problem(ruleset: Ruleset, character: Character) -> str:
    titles = building.starting_problems(ruleset)
    return next((card.title for _, card in character.hand if card.title in titles), "")


@perform.register
def rebuild(command: Rebuild, play: Play) -> None:
    before, ruleset = play.actor(command.who), play.ruleset
    play.object("cannot_rebuild", objection(play.state, before))
    after = characters.with_templates(play, before, command.templates, command.drive)
    after = after.but(**command.given("description", "specialities"))
    if command.name:
        characters.make_way(play, command.name)
        after = after.but(name=characters.free_name(play, command.name, before.id))
    if after.templates != before.templates:
        play.object("kit_taken", kits.objection(play.state, after, but=before.id))
    if command.abilities is not None:
        after = _with_ratings(play, after, command.abilities)
    if (after.ratings, after.templates) != (before.ratings, before.templates):
        # It is now a build made at this table, which the GM has yet to see.
        marks = {"group": group.head_count(ruleset)} | after.marks | {"banking": 1}
        after = after.but(marks={mark: value for mark, value in marks.items() if mark != "allowed"})
    play.emit(Rebuilt(after))
    had, due = (building.cards_due(ruleset, each) for each in (before, after))
    if command.problem is not None:
        problem = find(command.problem, building.starting_problems(ruleset))
        if command.problem and not problem:
            raise Refusal("unknown_card", "That is not one of the starting Problems.")
        had, due = [*had, starting_problem(ruleset, before)], [*due, problem or ""]
    characters.swap_cards(play, before, had, due)


def _with_ratings(play: Play, character: Character, bought: dict[str, int]) -> Character:
    """With these points bought. A pool moves with its rating, so what has been spent stays spent."""
    ruleset, was = play.ruleset, as_bought(play.ruleset, character)
    for name in bought:
        if (
            bought[name]
            and name not in was
            and not any(ruleset.same(name, each) for each in ruleset.abilities)
        ):
            play.object("unknown_ability", f'This game’s investigators are not built with "{name}".')
    whole = building.with_free_points(ruleset, Sheet("", bought)).ratings
    ratings, pools = dict(character.ratings), dict(character.pools)
    for name in dict.fromkeys((*building.free_points(ruleset, character), *was, *whole)):
        own = character.own(ruleset, name) or name
        if not (by := whole.get(name, 0) - ratings.get(own, 0)):
            continue
        pool = pools.get(own, 0) + by
        bands = ruleset.tracks[role].bands if (role := ruleset.track_of(own)) else {}
        if own in pools and bands and min(pool, pools[own]) <= max(bands.values()):
            raise Refusal(
                "cannot_rebuild", f"{character.name} has lost too much {own} to change it. Ask the GM."
            )
        if name in whole:
            ratings[own], pools[own] = whole[name], max(pool, 0)
        else:
            del ratings[own], pools[own]
    return character.but(ratings=ratings, pools=pools)
