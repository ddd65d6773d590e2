"""An attack that does no damage, but fells its target and revolts all who see it."""

from coreclue.model.attempt import Attempt, KeepFooting, KeepNerve, Strike
from coreclue.model.effect import Card
from coreclue.model.events import EffectChanged
from coreclue.model.ruleset import Weapon
from coreclue.rules import attendance, conditions, roll
from coreclue.rules.ability_tests import untestable
from coreclue.rules.effects import active_rules, hand
from coreclue.rules.fights import arms
from coreclue.rules.play import Play


def fell(play: Play, target: str, weapon: Weapon, spend: int) -> None:
    """The target of a hit tests to stay on their feet, which is harder by what was spent on the attack."""
    card = play.state.deck.card(weapon.fells)
    if card and not conditions.cannot(play.ruleset, play[target]):
        dodge = play.ability(play[target], play.ruleset.roles.dodge)
        _resist(play, Attempt(target, dodge, KeepFooting(card), difficulty=roll.USUAL_DIFFICULTY + spend))


def revolt_onlookers(play: Play, who: str, strike: Strike) -> None:
    """Hit or miss, everyone who is there and not yet revolted becomes so, and tests their nerve."""
    weapon = arms.armory(play.ruleset, play[who]).get(strike.weapon)
    card = play.state.deck.card(weapon.revolts) if weapon and weapon.revolts else None
    if not card:
        return
    fight, nerve = play.state.fight, play.ruleset.tracks.get("stability")
    for id in fight.order if fight else list(play.state.characters):
        onlooker = play[id]
        sees = attendance.takes_part(play.state, onlooker) and not conditions.cannot(play.ruleset, onlooker)
        if id != who and sees and all(held.title != card.title for _, held in onlooker.hand):
            hand.deal(play, id, card)
            if nerve:
                ability = play.ability(onlooker, nerve.ability)
                _resist(play, Attempt(id, ability, KeepNerve(), difficulty=roll.USUAL_DIFFICULTY))


def _resist(play: Play, attempt: Attempt) -> None:
    """One who cannot make the test fails it. Without `ask` nothing may wait, so it is rolled with no spend."""
    roller = play[attempt.who]
    if untestable(play.ruleset, roller, attempt.ability) or active_rules.banned_by(
        play.state, roller, "tests", attempt.ability
    ):
        roll.rule_for(attempt.but(verdict="setback")).settle(play)
    else:
        roll.advance(play, attempt.but(spend=None if play.asks else 0))


class Footing(roll.RollRule[KeepFooting], purpose=KeepFooting):
    asks = "hazard"

    def settle(self, play: Play) -> None:
        if not self.attempt.success:
            _knock_over(play, self.attempt.who, self.purpose.card, self.attempt.difficulty or 0)


def _knock_over(play: Play, who: str, card: Card, difficulty: int) -> None:
    """Deals the card unless they have it, and sets its X to the Difficulty of getting up."""
    if all(held.title != card.title for _, held in play[who].hand):
        hand.deal(play, who, card)
    for effect, held in play[who].hand:
        if held.title == card.title:
            play.emit(EffectChanged(who, effect.but(noted=max(effect.noted, difficulty))))


class Nerve(roll.RollRule[KeepNerve], purpose=KeepNerve):
    asks = "hazard"

    def settle(self, play: Play) -> None:
        if not self.attempt.success:
            play.tell(self.attempt.who, f"{play[self.attempt.who].name} wants only to run from it.")
