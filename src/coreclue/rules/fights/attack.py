"""One attack: the roll against a Hit Threshold. `blows` has what a hit does."""

from coreclue.model.attempt import Attempt, Modifier, Strike
from coreclue.model.character import Character
from coreclue.model.commands.fights import Attack
from coreclue.model.effect import Ban
from coreclue.model.errors import Refusal
from coreclue.model.names import did_you_mean, find
from coreclue.model.state import State
from coreclue.rules import attendance, conditions, dedicated, roll
from coreclue.rules.effects import active_rules
from coreclue.rules.fights import ammunition, arms, blows, defenses, spraying, turns
from coreclue.rules.play import Play, perform

_COVER = {"exposed": (Modifier("exposed", -1),), "partial": (), "full": (Modifier("full cover", 1),)}


class Blow(roll.RollRule[Strike], purpose=Strike):
    asks = "attack"

    def involves(self) -> tuple[str, ...]:
        return (self.attempt.who, self.purpose.target)

    def objection(self, state: State) -> str | None:
        attacker, target = (state.characters[who] for who in self.involves())
        if target.has("dead"):
            return f"{target.name} is dead already."
        if target.away:
            return attendance.absence(state, target)
        if lost := turns.lost_turn(state, attacker):
            return lost
        if self.purpose.ranged and (unloaded := ammunition.objection(attacker)):
            return unloaded
        bans: tuple[Ban, ...] = ("attacks", "fights", "tests")
        banned = (
            active_rules.objection(state, attacker, ban, self.attempt.ability, "attack") for ban in bans
        )
        return conditions.cannot(state.ruleset, attacker, "fight") or next(filter(None, banned), None)

    def difficulty(self, state: State) -> int:
        target = state.characters[self.purpose.target]
        if role := defenses.attacked_by(state.ruleset, self.attempt.ability):
            return defenses.threshold(state.ruleset, target, role)
        if self.purpose.drop:
            nimble = (
                self.purpose.drop == "charge" and target.rating(state.ruleset, state.ruleset.roles.dodge) >= 8
            )
            return 2 if nimble else 1
        return arms.threshold_now(state, target)

    def harder(self, state: State) -> tuple[Modifier, ...]:
        called = state.ruleset.called_shots.get(self.purpose.called)
        aimed = (Modifier(self.purpose.called, called.harder),) if called else ()
        return super().harder(state) + aimed + (_COVER[self.purpose.cover] if self.purpose.ranged else ())

    def settle(self, play: Play) -> None:
        attempt, who = self.attempt, self.attempt.who
        if self.purpose.ranged and attempt.die == 1 and not _skilled(play, attempt):
            blows.mishap(play, attempt, self.purpose)
        elif attempt.success:
            blows.land(play, attempt, self.purpose, _skilled(play, attempt))
        if play[who].pattern:
            play.mark(who, "blows", play[who].marks.get("blows", 0) + 1)
            play.mark(who, "misses", None if attempt.success else play[who].marks.get("misses", 0) + 1)
        _after_attack(play, who, self.purpose)


def _after_attack(play: Play, who: str, strike: Strike) -> None:
    if strike.ranged:
        ammunition.fire(play, who)
    spraying.revolt_onlookers(play, who, strike)
    turns.has_attacked(play, who, strike.target)


def _skilled(play: Play, attempt: Attempt) -> bool:
    return play.rating(attempt.who, attempt.ability) > 0 or play[attempt.who].attack_bonus is not None


def pattern_spend(state: State, foe: Character, ability: str) -> int | None:
    """What a foe's Attack Pattern spends next: its step, 1 more for each miss in a row, as far as the pool goes."""
    if not foe.pattern:
        return None
    step = foe.pattern[min(foe.marks.get("blows", 0), len(foe.pattern) - 1)]
    return min(step + foe.marks.get("misses", 0), max(foe.pool(state.ruleset, ability), 0))


@perform.register
def attack(command: Attack, play: Play) -> None:
    attackers, target = attendance.called(play, play.actors(command.who)), play.named(command.target)
    if not attackers:
        raise Refusal("malformed", "Say who attacks.")
    for place, attacker in enumerate(attackers):
        # The rest of a group hold off once there is nobody left to hit.
        if not (place and play[target.id].has("dead")):
            _attack(play, command, play[attacker.id], play[target.id])


def _attack(play: Play, command: Attack, attacker: Character, target: Character) -> None:
    ruleset = play.ruleset
    if attacker.id == target.id:
        raise Refusal("malformed", f"{attacker.name} needs someone else to attack.")
    name, weapon = arms.choose_weapon(ruleset, attacker, command.weapon, command.ability)
    ability = play.ability(attacker, command.ability or arms.ability_for(ruleset, attacker, name))
    play.object("cannot_test", roll.never_rolled(ruleset, ability))
    ranged = ruleset.same(ability, ruleset.roles.shooting)
    if command.drop and not (ranged and play.by_gm):
        raise Refusal(
            "malformed" if play.by_gm else "forbidden",
            "Having the drop takes a ready gun, and the GM’s word.",
        )
    if ranged and 0 < (reach := arms.range_of(ruleset, name)) < (command.metres or 0):
        play.object(
            "out_of_range", f"{target.name} is out of range: {attacker.name}’s {name} reaches {reach} metres."
        )
    # A gun that we do not know by name still fires bullets.
    harm = "bullet" if ranged and weapon.harm == "blunt" and name in attacker.weapons else weapon.harm
    if attacker.foe != target.foe:
        play.reveal(attacker.id, target.id)
    called = _called(play, command.called) if command.called else ""
    strike = Strike(
        target.id,
        name,
        weapon.damage,
        harm,
        ranged,
        command.point_blank,
        command.cover,
        called,
        command.finish,
        command.drop,
    )
    spend = pattern_spend(play.state, attacker, ability) if command.spend is None else command.spend
    bonuses = () if attacker.attack_bonus is None else (Modifier("attack bonus", attacker.attack_bonus),)
    attempt = Attempt(attacker.id, ability, strike, spend=spend, bonuses=bonuses)
    sure = (command.drop and not ruleset.switches.drop_needs_roll) or (
        target.has("unconscious") and not ranged and attacker.foe
    )
    if not sure:
        dedicated.pledge(play, attacker.id, ability, command.draw)
        roll.begin(play, attempt)
        return
    play.object("cannot_act", roll.rule_for(attempt).objection(play.state))
    play.tell(target.id if attacker.foe else attacker.id, f"{attacker.name} cannot miss {target.name}.")
    blows.land(play, attempt, strike, _skilled(play, attempt))
    _after_attack(play, attacker.id, strike)


def _called(play: Play, name: str) -> str:
    spots = play.ruleset.called_shots
    if not play.ruleset.switches.called_shots:
        play.object("not_in_ruleset", "Called shots are switched off in this game.")
    if found := find(name, spots):
        return found
    raise Refusal("unknown_spot", f'Nobody aims for "{name}".{did_you_mean(name, spots)}')
