"""Growing between cases, and spending build points that were banked."""

from coreclue.model.character import Character
from coreclue.model.commands.cards import Improve
from coreclue.model.commands.standard import AllowBuild, Train
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterNoted, Remark, RulesetChosen
from coreclue.model.names import alphabetical, counted, listed, tidy
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.rules import building, characters
from coreclue.rules.effects import active_rules
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import kits

TICKS_FOR_A_DIE = 3
MOST_DICE = 3
MOST_NERVE = 4


@perform.register
def improve(command: Improve, play: Play) -> None:
    character = play.actor(command.who)
    if command.custom and not play.ruleset.known(command.ability):
        made_up = Ability(tidy(command.ability), "investigative", "Interpersonal")
        play.emit(RulesetChosen(Document(play.ruleset.but(catalogue=(*play.ruleset.catalogue, made_up)))))
    ruleset, ability = play.ruleset, play.ability(character, command.ability, falls_back=False)
    investigative = ruleset.ability(ability).investigative
    if ruleset.is_store(ability):
        raise Refusal("wrong_choice", f"Improve {ability.partition(': ')[0]}, and put the point into that.")
    known, earned = ruleset.ability(ability), character.marks.get("improvement", 0)
    cost = ruleset.system.investigative_cost if investigative else 1
    cost += building.EXOTIC_SURCHARGE if known.exotic and not play.rating(character.id, ability) else 0
    reserve = banked(play.state, character, building.budget_of(known)) >= cost
    _use_training(play, character, ability)
    if cost > earned and not reserve:
        play.object(
            "not_enough_points",
            f"That takes {counted(cost, 'Improvement point')}, and {character.name} has {earned}.",
        )
    play.object(
        "card_forbids",
        active_rules.objection(play.state, character, "improvement", ability, f"improve {ability}"),
    )
    if investigative and not ruleset.system.investigative_ratings:
        _check_new(play, character, ability)
    if not reserve:
        play.mark(character.id, "improvement", max(earned - cost, 0))
        play.mark(character.id, "improved", character.marks.get("improved", 0) + cost)
    if ruleset.system.dice_ratings and not investigative and not _tick(play, character.id, ability):
        return
    characters.grow(play, character.id, ability)


def improvable(state: State, character: Character) -> dict[str, str]:
    """The abilities that they could put a point into, each with its budget."""
    ruleset = state.ruleset
    owned = (ruleset.ability(name).name for name in character.ratings if not ruleset.is_store(name))
    abilities = sorted(
        map(ruleset.ability, {*ruleset.abilities, *owned}), key=lambda each: alphabetical(each.name)
    )
    return {
        each.name: building.budget_of(each)
        for each in abilities
        if not _has_it(ruleset, character, each.name)
    }


def _has_it(ruleset: Ruleset, character: Character, ability: str) -> bool:
    """Whether it is an investigative ability that they have, in a game where those have no rating to raise."""
    unrated = ruleset.ability(ability).investigative and not ruleset.system.investigative_ratings
    return unrated and character.rating(ruleset, ability) > 0


def _use_training(play: Play, character: Character, ability: str) -> None:
    if play.ruleset.ability(ability).needs_training:
        left = character.potential.get(ability, 0)
        if not left:
            play.object("untrained", f"{ability} improves only after training in the story.")
        play.emit(CharacterNoted(character.id, potential=character.potential | {ability: max(left - 1, 0)}))


def _check_new(play: Play, character: Character, ability: str) -> None:
    if _has_it(play.ruleset, character, ability):
        raise Refusal("has_it", f"{character.name} has {ability} already.")
    if holders := [other.name for other in play.state.party if kits.has_claim(play.ruleset, other, ability)]:
        play.object("needs_consent", f"{ability} is {listed(holders)}’s. If they agree, the GM can allow it.")


def _tick(play: Play, who: str, ability: str) -> bool:
    """Adds a tick. True when the ticks have made a die."""
    character, nerve = play[who], play.ruleset.one_two_one.nerve
    if play.rating(who, ability) >= MOST_DICE:
        play.object("at_most", f"No ability goes above {MOST_DICE} dice.")
    if play.ruleset.among(ability, nerve) and sum(play.rating(who, each) for each in nerve) >= MOST_NERVE:
        play.object("at_most", f"{listed(nerve)} have at most {MOST_NERVE} dice between them.")
    ticks = (character.ticks.get(ability, 0) + 1) % TICKS_FOR_A_DIE
    play.emit(CharacterNoted(who, ticks=character.ticks | {ability: ticks}))
    play.say(f"{character.name} ticks {ability}: {ticks or TICKS_FOR_A_DIE} of {TICKS_FOR_A_DIE}.")
    return ticks == 0


def build_of(state: State, character: Character) -> building.Build:
    marks = character.marks
    players = marks.get("group", len(state.party))
    return building.tally(state.ruleset, character, players, marks.get("budget"), marks.get("improved", 0))


def banked(state: State, character: Character, kind: str) -> int:
    """Build points left over from making the character, which keep their kind."""
    if not state.ruleset.system.banks_build_points or "banking" not in character.marks:
        return 0
    build = build_of(state, character)
    left = {
        "investigative": build.investigative_budget - build.investigative,
        "general": build.general_budget - build.general - character.marks.get("rating_lost", 0),
        "special": build.special_budget - build.special,
    }
    return max(left[kind], 0)


@perform.register
def train(command: Train, play: Play) -> None:
    character = play.named(command.who)
    ability = play.ability(character, command.ability, falls_back=False)
    points = character.potential.get(ability, 0) + command.points
    play.emit(CharacterNoted(character.id, potential=character.potential | {ability: points}))
    play.tell(character.id, f"{character.name} has trained in {ability}, and can improve it by {points}.")


@perform.register
def allow_build(command: AllowBuild, play: Play) -> None:
    character = play.named(command.who)
    play.mark(character.id, "allowed", 1)
    play.emit(Remark("secret", f"You allowed {character.name} as built."))
