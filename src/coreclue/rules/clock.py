"""World time: one long wait fires everything that falls due, in order."""

from coreclue.model.commands.story import PassTime
from coreclue.model.errors import Refusal
from coreclue.model.events import Remark, TimePassed, TimerCleared
from coreclue.model.state import Timer
from coreclue.rules import catchall, clues, conditions, counters, hospital, pools, reactions, wounds
from coreclue.rules.effects import clocks
from coreclue.rules.effects.happening import Happening, announce, mark
from coreclue.rules.effects.listening import MOST_EVENTS
from coreclue.rules.play import Play, perform
from coreclue.rules.timers import DAY, HOUR, set_timer

HEALS_EACH_DAY = 2


@perform.register
def pass_time(command: PassTime, play: Play) -> None:
    whole = command.minutes + command.hours * HOUR + command.days * DAY
    if not whole:
        raise Refusal("malformed", "Say how many minutes, hours or days pass.")
    if command.table:
        play.emit(Remark("secret", "Time passes at the table."))
        clocks.pass_table_time(play, whole)
    else:
        wait(play, whole, command.strenuous)


def wait(play: Play, minutes: int, strenuous: bool = False) -> None:
    end = play.state.clock + minutes
    wounds.end_incident(play)
    play.emit(TimePassed(0, minutes))
    reactions.note_time_passing(play, minutes)
    if not play.state.fight:
        conditions.lapse_brief(play)
    if minutes >= HOUR:
        hospital.admit_the_stabilized(play)
    while play.state.clock < end:
        _step(play, end)
        while due := [timer for timer in play.state.timers.values() if timer.due <= play.state.clock]:
            play.emit(TimerCleared(due[0].key))
            _fire(play, due[0], rested_from=end if strenuous else 0)
    counters.cool(play)


def _step(play: Play, end: int) -> None:
    """Moves the clock to the next moment at which a timer or a card is due."""
    state, morning = play.state, clocks.until_morning(play.state)
    minutes = min([end, *(timer.due for timer in state.timers.values())]) - state.clock
    if len(play.events) < MOST_EVENTS:
        minutes = min(minutes, clocks.next_due(state, "minutes") or minutes)
    play.emit(TimePassed(minutes))
    announce(Happening("minutes", amount=minutes), play)
    if minutes == morning:
        mark(play, "morning")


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
    elif timer.kind == "wake":
        conditions.lose(play, who, "unconscious")
    elif timer.kind == "recover":
        pools.refresh(play, who, ability, cause="rest")
    elif ability == catchall.pool_of(play.ruleset, play[who]):
        if rested_from:
            set_timer(play, "rest", who, ability, rested_from - play.state.clock + catchall.REST)
        else:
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
