"""World time: one long wait fires everything that falls due, in order."""

from coreclue.model.commands.story import PassTime
from coreclue.model.errors import Refusal
from coreclue.model.events import TimePassed, TimerCleared
from coreclue.model.state import Timer
from coreclue.rules import clues, conditions, pools, wounds
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import DAY, HOUR, set_timer

HEALS_EACH_DAY = 2


@perform.register
def pass_time(command: PassTime, play: Play) -> None:
    whole = command.minutes + command.hours * HOUR + command.days * DAY
    if not whole:
        raise Refusal("malformed", 'Say how long: "minutes", "hours" or "days".')
    end = play.state.clock + whole
    wounds.end_incident(play)
    play.emit(TimePassed(0, whole))
    while due := [timer for timer in play.state.timers.values() if timer.due <= end]:
        timer = min(due, key=lambda timer: timer.due)
        if timer.due > play.state.clock:
            play.emit(TimePassed(timer.due - play.state.clock))
        play.emit(TimerCleared(timer.key))
        _fire(play, timer, rested_from=end if command.strenuous else 0)
    play.emit(TimePassed(end - play.state.clock))


def _fire(play: Play, timer: Timer, rested_from: int) -> None:
    who, ability = timer.who, timer.what
    if timer.kind == "result":
        clues.result_arrives(play, timer.what)
    elif conditions.gone(play.ruleset, play[who]):
        return
    elif timer.kind == "refresh":
        pools.refresh(play, who, ability)
    elif timer.kind == "bleed":
        set_timer(play, "bleed", who, ability, pools.BLEEDS_EVERY)
        pools.change_pool(play, who, ability, -1, "bleed")
    elif timer.kind == "discharge":
        pools.set_pool(play, who, ability, max(play.rating(who, ability) // 2, 1), "rest")
        pools.set_condition(play, who, "seriously_wounded", False)
        set_timer(play, "recover", who, ability, DAY)
    elif timer.kind == "recover":
        pools.refresh(play, who, ability, cause="rest")
    elif not play[who].has("seriously_wounded"):
        _rest(play, who, ability, rested_from)


def _rest(play: Play, who: str, health: str, rested_from: int) -> None:
    if rested_from:
        set_timer(play, "rest", who, health, rested_from - play.state.clock + DAY)
        return
    pools.refresh(play, who, health, HEALS_EACH_DAY, "rest")
    if play.pool(who, health) < play.rating(who, health):
        set_timer(play, "rest", who, health, DAY)
