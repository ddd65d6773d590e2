"""Carrying investigators from one campaign into a new one, with all that has happened to them."""

from coreclue.model.character import Character, Effect
from coreclue.model.events import CharacterSet, PortraitSet, SourcesBrought
from coreclue.model.state import State
from coreclue.rules import cases, characters, conditions, counters
from coreclue.rules.play import Play
from coreclue.rules.timers import set_timer


def carry_party(play: Play, earlier: Play) -> None:
    """Adds the living of the `earlier` game, rested as between cases. Nothing done to that game is kept."""
    cases.wind_up(earlier)
    state = earlier.state
    counters.carry(play, state)
    if state.sources and play.ruleset.system.solo:
        play.emit(SourcesBrought(state.sources))
    for veteran in conditions.living(state):
        characters.add(play, veteran.but(pools={}, starting_cards=()))
        fresh = play.state.party[-1]
        play.emit(CharacterSet(_with_history(play, state, fresh, veteran)))
        if portrait := state.desk.portraits.get(veteran.id):
            play.emit(PortraitSet(fresh.id, portrait))
        for timer in state.timers.values():
            if timer.who == veteran.id and state.ruleset.system is play.ruleset.system:
                set_timer(play, timer.kind, fresh.id, timer.what, timer.due - state.clock)


def _with_history(play: Play, earlier: State, fresh: Character, veteran: Character) -> Character:
    """Pools, Pushes and cards mean something else in another kind of game, so there they start afresh."""
    whole = fresh.but(
        marks=veteran.marks,
        ticks=veteran.ticks,
        potential=veteran.potential,
        illnesses=veteran.illnesses,
        cured=veteran.cured,
    )
    if earlier.ruleset.system is not play.ruleset.system:
        return whole
    kept = [
        _renumbered(play, each)
        for each in veteran.effects
        if each.card or each.key in play.ruleset.conditions
    ]
    # What the new rules issue is theirs too, unless the same rules have issued it once already.
    titles = {card.title for _, card in veteran.cards}
    issued = [] if earlier.ruleset.name == play.ruleset.name else fresh.cards
    return whole.but(
        effects=(*kept, *(effect for effect, card in issued if card.title not in titles)),
        pools={ability: veteran.pool(play.ruleset, ability) for ability in fresh.pools},
        pushes=veteran.pushes
        if earlier.ruleset.switches.pushes == play.ruleset.switches.pushes
        else fresh.pushes,
    )


def _renumbered(play: Play, effect: Effect) -> Effect:
    return effect.but(id=play.number("card"), case="") if effect.card else effect
