"""Hazards, and hunkering down."""

from coreclue.model.attempt import Attempt, AvoidHazard, CardTest, HunkerDown
from coreclue.model.character import Character
from coreclue.model.commands import cards
from coreclue.model.deck import Deck, Hazard
from coreclue.model.effect import Action, Card, DeckName
from coreclue.model.errors import Refusal
from coreclue.model.names import look_up
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.steps import Steps
from coreclue.rules import attendance, conditions, roll, wounds
from coreclue.rules.ability_tests import untestable
from coreclue.rules.effects import active_rules, hand, running
from coreclue.rules.effects.happening import mark
from coreclue.rules.play import Play, perform

HUNKERED = "hunker down"
HUNKER_DIFFICULTY = 3


class Avoiding(roll.RollRule[AvoidHazard], purpose=AvoidHazard):
    asks = "hazard"

    def objection(self, state: State) -> str | None:
        """No card or condition excuses anyone from a hazard that has begun."""
        return attendance.absence(state, state.characters[self.attempt.who])

    def settle(self, play: Play) -> None:
        if not self.attempt.success:
            miss = -self.attempt.margin
            hand.deal(
                play,
                self.attempt.who,
                self.purpose.major if miss > 1 else self.purpose.minor,
                miss,
                major=miss > 1,
            )


def _hazard(play: Play, command: cards.Hazard) -> Hazard:
    changes = command.given("ability", "difficulty", "minor", "major")
    deck = play.state.deck
    if command.hazard is None:
        if not {"ability", "minor", "major"} <= changes.keys():
            raise Refusal(
                "malformed", "Pick a hazard, or make one up from an ability, a Minor card and a Major card."
            )
        return Hazard("", "", roll.USUAL_DIFFICULTY, "", "").but(**changes)
    return hazard_called(deck, command.hazard).but(**changes)


def hazard_called(deck: Deck, name: str) -> Hazard:
    return deck.hazard(name) or look_up(name, deck.hazards, "hazard")


def deck_dealt(ruleset: Ruleset, ability: str) -> DeckName:
    """The deck that a hazard of this ability deals from, where a title is in two."""
    return "shock" if ruleset.track_of(ability) == "stability" else "injury"


def _cards(play: Play, danger: Hazard) -> list[Card]:
    deck = deck_dealt(play.ruleset, danger.ability)
    return [hand.card_called(play.state.deck, name, deck) for name in (danger.minor, danger.major)]


def risked(state: State, attempt: Attempt, danger: Hazard) -> Attempt:
    """Some other roll as a test of this hazard, so that its player can be warned of what failing brings."""
    deck = deck_dealt(state.ruleset, danger.ability)
    minor, major = (state.deck.card(title, deck) for title in (danger.minor, danger.major))
    if minor and major and not danger.do:
        return attempt.but(purpose=AvoidHazard(minor, major, major.deck))
    return attempt.but(purpose=CardTest(Steps(attempt.who, (), danger.name), failure=danger.do, hazard=True))


def befall(play: Play, danger: Hazard, who: str, miss: int) -> None:
    """Does a hazard's harm to one who has failed some other test by this much. A foe takes no Injury or Shock."""
    if danger.do:
        running.run(play, Steps(who, danger.do, danger.name))
    elif not play[who].foe and all(map(play.state.deck.card, (danger.minor, danger.major))):
        hand.deal(play, who, _cards(play, danger)[miss > 1], miss, major=miss > 1)


@perform.register
def hazard(command: cards.Hazard, play: Play) -> None:
    danger, victims = _hazard(play, command), play.actors(command.who)
    if not victims or any(victim.foe for victim in victims):
        raise Refusal("malformed", "A hazard falls on one or more investigators.")
    if objection := roll.never_rolled(play.ruleset, danger.ability):
        raise Refusal("cannot_test", objection)
    victims = attendance.called(play, victims)
    if danger.do:
        _harm(play, danger, victims, command)
        return
    minor, major = _cards(play, danger)
    for victim in victims:
        ability = play.ability(victim, danger.ability)
        if (
            helpless := active_rules.objection(play.state, victim, "tests", ability, f"test {ability}")
        ) and not play.force:
            # One who cannot test misses by 1.
            play.say(helpless)
            hand.deal(play, victim.id, minor, miss=1, major=False)
            continue
        purpose = AvoidHazard(minor, major, major.deck)
        roll.begin(
            play, Attempt(victim.id, ability, purpose, difficulty=danger.difficulty, spend=command.spend)
        )


def _harm(play: Play, danger: Hazard, victims: list[Character], command: cards.Hazard) -> None:
    """Calls a hazard that has actions. Each victim gets a test to avoid it. One who cannot make that test fails it."""
    wounds.end_incident(play)
    for victim in (victim for victim in victims if not conditions.gone(play.ruleset, victim)):
        ability, steps = play.ability(victim, danger.ability), Steps(victim.id, (), "The hazard")
        if (
            command.unavoidable
            or (conditions.cannot(play.ruleset, victim) and not victim.away)
            or untestable(play.ruleset, victim, ability)
        ):
            running.run(play, steps.first(*danger.do))
        else:
            purpose = CardTest(steps, failure=danger.do, hazard=True)
            roll.begin(
                play, Attempt(victim.id, ability, purpose, difficulty=danger.difficulty, spend=command.spend)
            )


class Hunkering(roll.RollRule[HunkerDown], purpose=HunkerDown):
    def settle(self, play: Play) -> None:
        """On a success, gives everyone back the margin in points, and at least 1."""
        mark(play, "hunker down")
        if self.attempt.success:
            regain = Action(
                regain=max(self.attempt.margin, 1),
                pools=play.ruleset.quickshock.hunker_pools,
                split=True,
                to="everyone",
            )
            running.run(play, Steps(self.attempt.who, (regain,), "Hunkering down"))


def hunker_objection(state: State, character: Character) -> tuple[str, str] | None:
    """Why they cannot lead the group in hunkering down, as a refusal's code and message."""
    ability = state.ruleset.quickshock.scrounger
    if not character.rating(state.ruleset, ability):
        return "cannot_test", f"{character.name} has no {ability}."
    if HUNKERED in state.case.flags:
        return "used_up", "The group has hunkered down once in this scenario already."
    return None


@perform.register
def hunker_down(command: cards.HunkerDown, play: Play) -> None:
    scrounger = play.actor(command.who)
    if not play.ruleset.quickshock.scrounger:
        raise Refusal("not_in_ruleset", "Nobody hunkers down in this game.")
    ability = play.ability(scrounger, play.ruleset.quickshock.scrounger)
    if objection := hunker_objection(play.state, scrounger):
        play.object(*objection)
    play.flag(HUNKERED)
    difficulty = HUNKER_DIFFICULTY if command.difficulty is None else command.difficulty
    roll.begin(play, Attempt(scrounger.id, ability, HunkerDown(), difficulty=difficulty, spend=command.spend))
