"""One blow: the roll against a Hit Threshold, then the damage."""

from coreclue.model.attempt import Attempt, Modifier, Strike
from coreclue.model.commands.fights import Attack
from coreclue.model.errors import Refusal
from coreclue.model.events import Hit
from coreclue.model.state import State
from coreclue.rules import conditions, roll, wounds
from coreclue.rules.fights import arms, turns
from coreclue.rules.play import Play, perform

_COVER = {"exposed": (Modifier("exposed", -1),), "partial": (), "full": (Modifier("full cover", 1),)}


class Blow(roll.RollRule[Strike], purpose=Strike):
    asks = "attack"

    def involves(self) -> tuple[str, ...]:
        return (self.attempt.who, self.purpose.target)

    def objection(self, state: State) -> str | None:
        target = state.characters[self.purpose.target]
        if target.has("dead"):
            return f"{target.name} is dead already."
        return conditions.cannot(state.ruleset, state.characters[self.attempt.who], "fight")

    def difficulty(self, state: State) -> int:
        return arms.hit_threshold(state.ruleset, state.characters[self.purpose.target])

    def harder(self, state: State) -> tuple[Modifier, ...]:
        return super().harder(state) + (_COVER[self.purpose.cover] if self.purpose.ranged else ())

    def settle(self, play: Play) -> None:
        if self.attempt.success:
            self._deal_damage(play)
        turns.has_acted(play, self.attempt.who)

    def _deal_damage(self, play: Play) -> None:
        who, strike = self.attempt.who, self.purpose
        modifiers = [Modifier(strike.weapon, strike.damage)]
        if strike.point_blank and strike.ranged:
            modifiers.append(Modifier("point blank", 2))
        if not play.rating(who, self.attempt.ability):
            modifiers.append(Modifier("unskilled", -2))
        die, real = play.roll(who)
        armor = arms.armor_against(play.ruleset, play[strike.target], strike.harm)
        damage = max(die + sum(modifier.amount for modifier in modifiers) - armor, 0)
        play.emit(Hit(who, strike.target, die, tuple(modifiers), armor, damage, real))
        wounds.wound(play, strike.target, damage)


@perform.register
def attack(command: Attack, play: Play) -> None:
    ruleset = play.ruleset
    attacker, target = play.actor(command.who), play.named(command.target)
    if attacker.id == target.id:
        raise Refusal("malformed", f"{attacker.name} needs someone else to attack.")
    name, weapon = arms.choose_weapon(ruleset, attacker, command.weapon, command.ability)
    ability = play.ability(attacker, command.ability or arms.ability_for(ruleset, weapon))
    if ruleset.ability(ability).investigative:
        play.object("cannot_test", f"{ability} is an investigative ability, so it is never rolled.")
    ranged = ruleset.same(ability, ruleset.roles.shooting)
    # A gun that we do not know by name still fires bullets.
    harm = "bullet" if ranged and weapon.harm == "blunt" and name in attacker.weapons else weapon.harm
    if attacker.foe != target.foe:
        play.reveal(attacker.id, target.id)
    strike = Strike(target.id, name, weapon.damage, harm, ranged, command.point_blank, command.cover)
    roll.begin(play, Attempt(attacker.id, ability, strike, spend=command.spend))
