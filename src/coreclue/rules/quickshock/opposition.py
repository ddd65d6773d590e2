"""Setting up a fight: the foe, its figures for this objective, and its adjustments."""

from coreclue.model.attempt import Modifier
from coreclue.model.character import Character
from coreclue.model.commands import cards
from coreclue.model.deck import Adjustment, Foe
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find, listed, look_up
from coreclue.model.state import QuickFight, State, Turn
from coreclue.rules import attendance, conditions
from coreclue.rules.effects import active_rules, hand
from coreclue.rules.effects.evaluate import count
from coreclue.rules.play import Play


def objective_called(state: State, name: str) -> str:
    objectives = state.ruleset.quickshock.objectives
    if not objectives:
        raise Refusal("not_in_ruleset", "This game has no QuickShock fights.")
    if found := find(name, objectives):
        return found
    hint = did_you_mean(name, objectives) or f" Choose {listed(list(objectives), 'or')}."
    raise Refusal("unknown_objective", f'No objective is called "{name}".{hint}')


def foes(state: State) -> dict[str, Foe]:
    """The deck's foes, and a plain one for each class of the challenge table."""
    rules = state.ruleset.quickshock
    table = (
        rules.challenge_tables.get(state.ruleset.switches.challenge_table, {}) if rules.default_cards else {}
    )
    minor, major = rules.default_cards[:1], rules.default_cards[-1:]
    return {
        rank: Foe(rank, *figures, minor[0], major[0], rank=rank) for rank, figures in table.items()
    } | state.deck.foes


def _foe(state: State, command: cards.QuickFight) -> Foe:
    known, defaults = foes(state), state.ruleset.quickshock.default_cards or ("",)
    if command.foe is None:
        if command.difficulty is None:
            raise Refusal("malformed", "Pick a foe, or set a Difficulty.")
        foe = Foe("", 0, 0, 0, 0, defaults[0], defaults[-1])
    else:
        foe = look_up(command.foe, known, "foe")
    changes = command.given("toll", "minor", "major")
    figures = (
        {} if command.difficulty is None else dict.fromkeys(("escape", "other", "kill"), command.difficulty)
    )
    return foe.but(**changes, **figures)


def can_fight(state: State, character: Character) -> str | None:
    """Why they cannot fight, if they cannot."""
    if character.foe:
        return f"{character.name} is a foe, and foes never roll."
    return (
        attendance.absence(state, character)
        or conditions.cannot(state.ruleset, character, "fight")
        or active_rules.objection(state, character, "fights", "", "fight")
        or active_rules.objection(state, character, "tests", state.ruleset.roles.melee, "fight")
    )


def set_up(play: Play, command: cards.QuickFight) -> QuickFight:
    state = play.state
    objective, foe = objective_called(state, command.objective), _foe(state, command)
    if command.spends is None and not command.supports:
        able = [character for character in state.party if not can_fight(state, character)]
        fighters = attendance.called(play, play.actors(command.who)) or able
    else:
        fighters = play.actors([*(command.spends or {}), *command.supports])
    if not fighters:
        raise Refusal("too_few", "A fight needs at least one investigator who can fight.")
    for said in command.adjustments:
        if not find(said, (adjustment.when for adjustment in foe.adjustments)):
            hint = did_you_mean(said, [adjustment.when for adjustment in foe.adjustments])
            raise Refusal("unknown_adjustment", f'This foe has no adjustment for "{said}".{hint}')
    base = getattr(foe, state.ruleset.quickshock.objectives[objective]) + command.harder
    turns = {}
    for fighter in (character for character in state.party if character in fighters):
        applied = [
            (a, a.by * _times(play, command, a, fighter, len(fighters)))
            for a in foe.adjustments
            if not a.objectives or find(objective, a.objectives)
        ]
        bonuses = (Modifier("circumstances", command.bonus + sum(by for a, by in applied if a.roll)),)
        difficulty = base + sum(by for adjustment, by in applied if not adjustment.roll)
        turns[fighter.id] = Turn(
            play.ability(fighter, state.ruleset.roles.melee), difficulty, bonuses=bonuses
        )
    if len(turns) < len(fighters):
        raise Refusal("malformed", "Only investigators roll in a QuickShock fight.")
    minor, major = (hand.card_called(state.deck, name, "injury") for name in (foe.minor, foe.major))
    waived, order = (
        tuple(character.id for character in play.actors(names)) for names in (command.waive, command.order)
    )
    fight = QuickFight(
        objective, turns, foe.name, foe.toll, minor, major, foe.absentees_matter, waived, order
    )
    return fight.but(no_harder=_no_harder(play, command, foe, objective, fighters))


def _no_harder(
    play: Play, command: cards.QuickFight, foe: Foe, chosen: str, fighters: list[Character]
) -> tuple[str, ...]:
    """The objectives whose Difficulty is no higher than the chosen one's. Winners may change to any of them."""

    def difficulty(objective: str) -> int:
        particular = (a for a in foe.adjustments if find(objective, a.objectives) and not a.roll)
        figure: int = getattr(foe, play.ruleset.quickshock.objectives[objective])
        return figure + sum(
            max(a.by * _times(play, command, a, each, len(fighters)) for each in fighters) for a in particular
        )

    return tuple(
        each for each in play.ruleset.quickshock.objectives if difficulty(each) <= difficulty(chosen)
    )


def _times(
    play: Play, command: cards.QuickFight, adjustment: Adjustment, fighter: Character, fighting: int
) -> int:
    said = command.adjustments.get(find(adjustment.when, command.adjustments) or "")
    if isinstance(said, int):
        return said
    if said is not None:
        named = [character.id for character in play.actors(said)]
        return int(fighter.id in named) if adjustment.personal else len(named)
    party = len(attendance.present(play.state))
    healer = play.ruleset.tracks["health"].healer if "health" in play.ruleset.tracks else ""
    return {
        None: 0,
        "each fighter after the first": fighting - 1,
        "one fighter": fighting == 1,
        "two fighters": fighting == 2,
        "all but one fight": fighting == party - 1,
        "all fight": fighting == party,
        "each shock held": count(fighter, "shock"),
        "holds an injury": count(fighter, "injury") > 0,
        "has the healing ability": fighter.rating(play.ruleset, healer) > 0,
    }[adjustment.counted]
