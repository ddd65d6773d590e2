"""Playing what a scene asks, by the commands that a GM would send."""

from collections import Counter
from collections.abc import Sequence

from coreclue.model.character import Character
from coreclue.model.commands import cards
from coreclue.model.commands.characters import RemoveCharacter
from coreclue.model.commands.fights import Damage, EndFight, StartFight
from coreclue.model.commands.rolls import Contest, StabilityTest, Test
from coreclue.model.commands.story import GiveClue
from coreclue.model.errors import BadInput
from coreclue.model.events import Concluded, Rolled
from coreclue.model.mystery import Clue, WrittenTest
from coreclue.model.names import listed
from coreclue.odds.fights import played, tactics
from coreclue.rehearsal import script
from coreclue.rehearsal.stage import Stage
from coreclue.rules import ability_tests, attendance, clues, conditions
from coreclue.rules.fights import turns
from coreclue.rules.quickshock import opposition


def play_beat(stage: Stage, beat: script.Beat) -> bool:
    """False if it was a fight, and they lost it."""
    try:
        match beat:
            case script.FightBeat():
                foes = [stage.game.add(sheet, foe=True) for sheet, count in beat.foes for _ in range(count)]
                return fight(stage, foes)
            case script.QuickFightBeat():
                return _quick_fight(stage, beat)
            case script.ChallengeBeat():
                return challenge(stage, beat.id) or not beat.is_fight
            case script.HazardBeat():
                stage.do(cards.Hazard(_names(attendance.present(stage.state)), beat.name))
            case script.ContestBeat():
                _contest(stage, beat)
            case script.TestBeat():
                _test(stage, beat)
    except BadInput as problem:
        stage.cannot(str(problem))
    return True


def _names(characters: Sequence[Character]) -> tuple[str, ...]:
    return tuple(each.name for each in characters)


def take_clue(stage: Stage, clue: Clue, at_any_price: bool) -> bool:
    """Gives it to whoever the rules choose, if anyone can find it and will pay."""
    state, party = stage.state, stage.able()
    if clues.missing_leverage(state, clue):
        return False
    finder = clues.default_finder(state.ruleset, party, clue)
    if not finder and clues.from_sources(state, clue):
        finder = next(iter(party), None)
    if not finder or (clue.cost and not (clue.core or at_any_price or stage.is_willing())):
        return False
    if clue.test and _test(stage, script.TestBeat((clue.test,), everyone=False)):
        return False
    found = stage.tries(GiveClue(finder.name, clue.id))
    if found:
        stage.spotlight(finder, "clues")
    return found


def hand_over(stage: Stage, clue: Clue) -> bool:
    """Gives a clue to anyone, as a GM would, when all who could have found it are down."""
    state, able = stage.state, stage.able()
    party = [stage.game[who] for who in stage.plan.party]
    fallen = clues.qualified(state.ruleset, party, clue) and not clues.qualified(state.ruleset, able, clue)
    if not (able and fallen and stage.tries(GiveClue(able[0].name, clue.id, cost=0))):
        return False
    stage.cannot("When all who could find a clue that they need are down, it is handed to someone else.")
    return True


def _best(stage: Stage, tests: Sequence[WrittenTest]) -> tuple[Character, WrittenTest] | None:
    """Whoever has the best chance at any of these, and their test."""
    ruleset = stage.state.ruleset
    theirs = (
        (each, test.but(ability=ruleset.answering(each, test.ability) or test.ability))
        for each in stage.able()
        for test in tests
    )
    able = [
        (each, test)
        for each, test in theirs
        if ruleset.system.dice_ratings or not ability_tests.untestable(ruleset, each, test.ability)
    ]

    def prospects(choice: tuple[Character, WrittenTest]) -> tuple[int, int]:
        each, test = choice
        return each.pool(ruleset, test.ability) - (test.difficulty or 4), -each.spotlight

    return max(able, key=prospects, default=None)


def _test(stage: Stage, beat: script.TestBeat) -> list[Character]:
    """Returns those who failed. Anyone who cannot roll fails."""
    ruleset, party, best = stage.state.ruleset, stage.able(), _best(stage, beat.tests)
    called = party if beat.everyone else [best[0]] if best else party[:1]
    heard = len(stage.game.events)
    if best is None:
        abilities = [test.ability for test in beat.tests]
        if not any(stage.game[who].rating(ruleset, each) for who in stage.plan.party for each in abilities):
            stage.cannot(f"Nobody has {listed(abilities, 'or')}, so the test fails.")
    else:
        test, who = best[1], _names(called)
        if test.minor and test.major:
            stage.do(
                cards.Hazard(
                    who,
                    ability=test.ability,
                    difficulty=test.difficulty or 4,
                    minor=test.minor,
                    major=test.major,
                )
            )
        elif test.loss is not None and ruleset.goes_below_zero(test.ability):
            stage.tries(StabilityTest(who, test.loss, test.difficulty, ability=test.ability))
        else:
            stage.tries(Test(who, test.ability, test.difficulty))
        if not beat.everyone:
            stage.spotlight(best[0], "tests")
    rolls = [event.attempt for event in stage.game.events[heard:] if isinstance(event, Rolled)]
    # Each one's first roll is the test. Any later one is a card's.
    passed = {each.who: each.success for each in reversed(rolls)}
    failed = [each for each in called if not passed.get(each.id)]
    dice, points = beat.damage
    for each in failed if ruleset.system.turn_based_fights and (dice or points) else ():
        damage = points + sum(stage.chance.randint(1, 6) for _ in range(dice))
        stage.do(Damage(each.name, max(damage, 0)))
    return failed


def _contest(stage: Stage, beat: script.ContestBeat) -> None:
    ruleset = stage.state.ruleset
    if not (best := _best(stage, beat.tests)):
        stage.cannot(f"Nobody has {beat.tests[0].ability}, so the contest is lost.")
        return
    (runner, test), opponent = best, stage.game.add(beat.opponent, foe=True)
    theirs = max((each.ability for each in beat.tests), key=lambda name: opponent.pool(ruleset, name))
    abilities = {opponent.name: theirs, runner.name: test.ability}
    stage.do(Contest((opponent.name, runner.name), abilities, test.difficulty))
    stage.spotlight(runner, "tests")
    stage.do(RemoveCharacter(opponent.name))


def fight(stage: Stage, foes: Sequence[Character]) -> bool:
    """Plays a turn-based fight to the end, beginning it unless it is under way. True if the party wins."""
    game = stage.game
    party = [each for each in attendance.present(stage.state) if turns.standing(stage.state, each)]
    if party and (stage.state.fight or stage.do(StartFight(_names([*party, *foes])))) and stage.state.fight:
        order = stage.state.fight.order
        sides = [played.standing(stage.state, order, foe) for foe in (False, True)]
        if all(sides):
            played.fight_out(game, _tactics(stage, sides), stage.style, _Spreading(stage).aim)
        stage.do(EndFight())
    ids = [each.id for each in (*party, *foes)]
    won = bool(played.standing(stage.state, ids, False)) and not played.standing(stage.state, ids, True)
    stage.tries(RemoveCharacter(_names(foes)))
    return won


def _tactics(stage: Stage, sides: list[list[Character]]) -> dict[str, tactics.Tactic | None]:
    """As for the odds, except that investigators spend by their style."""
    chosen: dict[str, tactics.Tactic | None] = {}
    last: Character | None = None
    for fighter in (*sides[0], *sides[1]):
        if last and fighter.foe and last == fighter.but(id=last.id, name=last.name, spotlight=last.spotlight):
            chosen[fighter.id] = chosen[last.id]
            continue
        tactic, last = tactics.choose(stage.state, fighter, sides[not fighter.foe][0]), fighter
        if tactic and tactic.spend and not fighter.foe:
            tactic = tactic.but(spend=max(tactic.spend - 6 + stage.style.faces, 0))
        chosen[fighter.id] = tactic
    return chosen


class _Spreading:
    """The party gangs up on one foe at a time. Each foe picks an investigator whom the others have not."""

    def __init__(self, stage: Stage) -> None:
        self._chance = stage.chance
        self._victims: dict[str, str] = {}

    def aim(self, attacker: Character, enemies: list[Character]) -> Character:
        if not attacker.foe:
            return enemies[0]
        by_id = {each.id: each for each in enemies}
        if self._victims.get(attacker.id) not in by_id:
            beset = Counter(self._victims.values())
            self._victims[attacker.id] = min(by_id, key=lambda id: (beset[id], self._chance.random()))
        return by_id[self._victims[attacker.id]]


def _quick_fight(stage: Stage, beat: script.QuickFightBeat) -> bool:
    if all(opposition.can_fight(stage.state, each) for each in stage.state.party):
        return False
    if not stage.do(cards.QuickFight(beat.objective, beat.foe, harder=stage.plan.more_foes)):
        return True
    won = bool(stage.state.quick and stage.state.quick.victory)
    stage.tries(EndFight())
    return won


def challenge(stage: Stage, id: str) -> bool:
    """False after a Hold or a Setback."""
    able, heard = stage.able(), len(stage.game.events)
    if (
        able
        and stage.do(cards.Challenge(able[0].name, id))
        and not conditions.gone(stage.state.ruleset, able[0])
    ):
        stage.spotlight(able[0], "tests")
    return not any(
        isinstance(each, Concluded) and each.result != "advance" for each in stage.game.events[heard:]
    )
