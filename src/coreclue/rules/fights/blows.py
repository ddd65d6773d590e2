"""What a hit does: damage, a stun, or disruption."""

from coreclue.model.attempt import Attempt, Modifier, ResistStun, Strike
from coreclue.model.events import Hit, Remark
from coreclue.model.ruleset import Harm, Weapon
from coreclue.model.state import State
from coreclue.rules import conditions, pools, roll, wounds
from coreclue.rules.effects import active_rules
from coreclue.rules.fights import arms, defenses, spraying
from coreclue.rules.play import Play
from coreclue.rules.timers import HOUR, set_timer

FRAIL = 3
FINISH_COST = 6
# Up to each Health rating, how long disruption fire knocks someone out.
_OUT_FOR = ((4, 6 * HOUR), (8, 3 * HOUR), (12, 2 * HOUR), (16, HOUR))


def land(play: Play, attempt: Attempt, strike: Strike, skilled: bool) -> None:
    weapon = arms.armory(play.ruleset, play[attempt.who]).get(strike.weapon, Weapon(0))
    if role := defenses.attacked_by(play.ruleset, attempt.ability):
        _wear_down(play, attempt.who, strike, role, skilled)
        return
    if weapon.stun or weapon.disrupts:
        _subdue(play, strike.target, weapon)
        return
    if weapon.fells:
        spraying.fell(play, strike.target, weapon, attempt.spend or 0)
        return
    called = play.ruleset.called_shots.get(strike.called)
    aimed = (
        (called.unarmed * skilled if arms.is_unarmed(play.ruleset, strike.weapon) else called.damage)
        if called
        else 0
    )
    close = 2 if strike.point_blank and strike.ranged and strike.drop != "charge" else 0
    # Of the two, only the larger counts.
    modifiers = [
        Modifier(strike.weapon, strike.damage),
        Modifier(strike.called, aimed) if aimed > close else Modifier("point blank", close),
    ]
    modifiers += [] if skilled else [Modifier("unskilled", -2)]
    deal(
        play,
        attempt.who,
        strike.target,
        modifiers,
        strike.harm,
        tripled=bool(strike.drop),
        ability=attempt.ability,
    )
    if strike.finish and called:
        _finish(play, attempt, strike.target)


def deal(
    play: Play,
    who: str,
    target: str,
    modifiers: list[Modifier],
    harm: Harm,
    tripled: bool = False,
    ability: str = "",
) -> None:
    die, real = play.roll(who)
    rolled = die + sum(modifier.amount for modifier in modifiers)
    if tripled:
        modifiers = [*modifiers, Modifier("tripled", 2 * max(rolled, 0))]
    armor = arms.armor_against(play.ruleset, play[target], harm) + active_rules.total(
        play.state, play[target], "armor", ability
    )
    armor = 0 if active_rules.banned_by(play.state, play[target], "armor") else armor
    damage = max(die + sum(modifier.amount for modifier in modifiers) - armor, 0)
    play.emit(
        Hit(
            who,
            target,
            die,
            tuple(modifier for modifier in modifiers if modifier.amount),
            armor,
            damage,
            real,
        )
    )
    wounds.wound(play, target, damage)


def _wear_down(play: Play, who: str, strike: Strike, role: str, skilled: bool) -> None:
    """Deals a hit to a track other than Health. One who has no such track is unmoved."""
    target, track = play[strike.target], play.ruleset.tracks[role].ability
    die, real = play.roll(who)
    modifiers = (Modifier(strike.weapon, strike.damage), Modifier("unskilled", 0 if skilled else -2))
    armor = defenses.armor(play.ruleset, target, role)
    damage = max(die + sum(each.amount for each in modifiers) - armor, 0)
    play.emit(
        Hit(who, target.id, die, tuple(each for each in modifiers if each.amount), armor, damage, real, role)
    )
    if target.own(play.ruleset, track):
        pools.change_pool(play, target.id, track, -damage, "damage")
    else:
        play.emit(Remark("secret", f"{target.name} has no {track} to lose."))


def mishap(play: Play, attempt: Attempt, strike: Strike) -> None:
    """Deals an unskilled shot that came up 1 to the shooter. The GM may move it to an ally."""
    play.tell(attempt.who, f"{play[attempt.who].name}’s gun goes off the wrong way.")
    deal(
        play,
        attempt.who,
        attempt.who,
        [Modifier(strike.weapon, strike.damage), Modifier("unskilled", -2)],
        strike.harm,
    )


def _finish(play: Play, attempt: Attempt, target: str) -> None:
    track = play.ruleset.tracks["health"]
    if not (play[target].has("hurt") or play[target].has("seriously_wounded")):
        return
    line = "dead" if play[target].has("seriously_wounded") else "seriously_wounded"
    if (
        line in track.bands
        and not play[target].has("dead")
        and play.pool(attempt.who, attempt.ability) >= FINISH_COST
    ):
        pools.pay(play, attempt.who, attempt.ability, FINISH_COST)
        wounds.wound(play, target, max(play.pool(target, track.ability) - track.bands[line], 0))


def _knock_out(play: Play, who: str, minutes: int) -> None:
    conditions.gain(play, who, "unconscious")
    set_timer(play, "wake", who, "", minutes)


def _subdue(play: Play, who: str, weapon: Weapon) -> None:
    health = play.ability(play[who], play.ruleset.tracks["health"].ability)
    rating = play.rating(who, health)
    if active_rules.banned_by(play.state, play[who], "feeling") or conditions.cannot(play.ruleset, play[who]):
        return
    if weapon.disrupts:
        if rating > FRAIL and not play[who].has("disrupted"):
            conditions.gain(play, who, "disrupted")
        else:
            _knock_out(
                play, who, next((minutes for up_to, minutes in _OUT_FOR if rating <= up_to), HOUR // 2)
            )
    elif weapon.drops_frail and rating <= FRAIL:
        _knock_out(play, who, 10 * play.roll("")[0])
    else:
        roll.advance(play, Attempt(who, health, ResistStun(), difficulty=weapon.stun))


class Stunned(roll.RollRule[ResistStun], purpose=ResistStun):
    asks = "stun"
    strains = True

    def harder(self, state: State) -> tuple[Modifier, ...]:
        return conditions.penalties(
            state.ruleset, state.characters[self.attempt.who]
        ) + active_rules.difficulties(state, self.attempt)

    def settle(self, play: Play) -> None:
        who = self.attempt.who
        if not self.attempt.success:
            _knock_out(play, who, 10 * play.roll("")[0])
            return
        conditions.gain(play, who, "impaired")
        if self.attempt.spend:
            wounds.check_consciousness(play, who, play.pool(who, self.attempt.ability) + self.attempt.spend)
