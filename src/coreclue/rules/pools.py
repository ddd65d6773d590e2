"""Every change to a pool, with the conditions and timers that follow from it."""

from coreclue.model.character import Character
from coreclue.model.events import PoolCause, PoolChanged, RatingChanged
from coreclue.model.names import counted
from coreclue.model.state import State
from coreclue.rules import catchall, conditions, hospital, subsuming
from coreclue.rules.effects import active_rules
from coreclue.rules.play import Play
from coreclue.rules.timers import DAY, HOUR, clear_timers, set_timer

BLEEDS_EVERY = 30


def set_pool(play: Play, who: str, ability: str, to: int, cause: PoolCause) -> None:
    """Sets a pool, and applies what follows. Only a harm track goes below 0."""
    ruleset, character = play.ruleset, play[who]
    ability = character.own(ruleset, ability) or ability
    before = character.pool(ruleset, ability)
    to = to if to >= 0 or ruleset.goes_below_zero(ability) else 0
    if to != before:
        play.emit(PoolChanged(who, ability, to, cause))
        follow_pool(play, who, ability, before)


def change_pool(play: Play, who: str, ability: str, by: int, cause: PoolCause) -> None:
    set_pool(play, who, ability, play.pool(who, ability) + by, cause)


def refresh(
    play: Play, who: str, ability: str, points: int | None = None, cause: PoolCause = "refresh"
) -> None:
    """Restores a pool by these points, or in full. It never passes the rating, and never goes down."""
    if gain := regained(play.state, play[who], ability, points):
        change_pool(play, who, ability, gain, cause)


def regained(state: State, character: Character, ability: str, points: int | None) -> int:
    """What a refresh of these points, or a full one, would bring."""
    room = character.rating(state.ruleset, ability) - character.pool(state.ruleset, ability)
    if room <= 0 or state.ruleset.ability(ability).never_refreshes:
        return 0
    return max(
        min(active_rules.refreshed(state, character, ability, room if points is None else points), room), 0
    )


def check_funds(play: Play, who: str, ability: str, points: int) -> None:
    left = max(play.pool(who, ability), 0)
    play.object("card_forbids", active_rules.spend_ban(play.state, play[who], ability, points))
    if points > left:
        play.object(
            "not_enough_points", f"{play[who].name} has {left} {ability} left and cannot spend {points}."
        )


def pay(play: Play, who: str, ability: str, points: int, cause: PoolCause = "spend") -> None:
    check_funds(play, who, ability, points)
    change_pool(play, who, ability, -points, cause)


def pay_for_benefit(play: Play, who: str, ability: str, points: int) -> None:
    """Pays a spend that has no roll. A boost gives some back, and foraging refreshes another pool."""
    change_pool(play, who, ability, -points, "spend")
    if back := active_rules.total(play.state, play[who], "refund", ability):
        refresh(play, who, ability, back)
    forage(play, who, ability)


def forage(play: Play, who: str, ability: str) -> None:
    if larder := play.ruleset.ability(ability).forages:
        refresh(play, who, larder)


def points_of(points: int, ability: str) -> str:
    return f"{counted(points, 'point')} of {ability}"


def follow_pool(play: Play, who: str, ability: str, before: int | None) -> None:
    """Updates conditions and timers after a pool changes. `before` is None for one that has just been written down."""
    ruleset, pool = play.ruleset, play.pool(who, ability)
    lost = pool < (play.rating(who, ability) if before is None else before)
    if role := ruleset.track_of(ability):
        _cross_bands(play, who, role, ability, before)
        if role == "health" and lost and ruleset.goes_below_zero(ability):
            set_timer(play, "rest", who, ability, DAY)
        elif lost and ability == catchall.pool_of(ruleset, play[who]):
            set_timer(play, "rest", who, ability, catchall.REST)
    elif lost and any(ruleset.same(ability, daily) for daily in ruleset.roles.daily_refresh):
        set_timer(play, "refresh", who, ability, DAY)


def _cross_bands(play: Play, who: str, role: str, ability: str, before: int | None) -> None:
    """Gives or lifts a track's conditions as their lines are crossed. So one that the GM has set stays as it is."""
    pool = play.pool(who, ability)
    defense = play.ruleset.defenses.get(role)
    fought = role in ("health", "chronal") or defense
    minor = fought and play[who].minor and play.ruleset.goes_below_zero(ability)
    for key, line in (
        {defense.defeat if defense else "unconscious": 0} if minor else play.ruleset.tracks[role].bands
    ).items():
        condition = play.ruleset.conditions[key]
        was_in = before is not None and before <= line
        if key == "hurt" and active_rules.banned_by(play.state, play[who], "feeling"):
            continue
        if pool <= line and not was_in:
            set_condition(play, who, key, True)
            if minor:
                # One who was only stunned is now down for good.
                clear_timers(play, who, "wake")
            if before is not None:
                _lose_rating(play, who, ability, condition.rating_loss)
        elif condition.ends_above is not None:
            if pool > condition.ends_above and play[who].has(key):
                set_condition(play, who, key, False)
                _lose_rating(play, who, ability, condition.rating_loss_after)
                if condition.moves_points and not play[who].foe:
                    play.mark(who, "movable", condition.moves_points)
        elif pool > line and was_in and not condition.lasting:
            set_condition(play, who, key, False)
    if role == "stability" and pool <= 0:
        play.mark(who, "unsteady", 1)
    if role == "health" and before is not None and before <= 0 < pool:
        conditions.lose(play, who, "unconscious")


def _lose_rating(play: Play, who: str, ability: str, points: int) -> None:
    if points := min(points, play.rating(who, ability)):
        play.mark(who, "rating_lost", play[who].marks.get("rating_lost", 0) + points)
        play.emit(RatingChanged(who, ability, rating := play.rating(who, ability) - points))
        if play.pool(who, ability) > rating:
            play.emit(PoolChanged(who, ability, rating, "case"))


def set_condition(play: Play, who: str, key: str, held: bool) -> None:
    (conditions.gain if held else conditions.lose)(play, who, key)
    if (known := play.ruleset.conditions.get(key)) and known.takes_gear:
        subsuming.follow_gear(play, who, held)
    if key == "seriously_wounded" and not held:
        conditions.lose(play, who, "stabilized")
    if key in ("seriously_wounded", "stabilized") and not held:
        hospital.end_stay(play, who)
    if key in ("seriously_wounded", "stabilized", "dead") and "health" in play.ruleset.tracks:
        _time_wounds(play, who)


def _time_wounds(play: Play, who: str) -> None:
    """Sets a serious wound's timer: bleeding, or once stabilized, the time in hospital."""
    health = play.ruleset.tracks["health"].ability
    clear_timers(play, who, "bleed", "discharge", "recover")
    if play[who].has("seriously_wounded") and not play[who].has("dead"):
        if play[who].has("stabilized"):
            set_timer(
                play,
                "discharge",
                who,
                health,
                play.ruleset.switches.hospital_hours * HOUR or max(-play.pool(who, health), 1) * DAY,
            )
        else:
            set_timer(play, "bleed", who, health, BLEEDS_EVERY)
