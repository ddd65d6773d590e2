"""Hurt, Shaken and the rest: gaining them, losing them, and what they stop."""

from coreclue.model.attempt import Modifier
from coreclue.model.book import Fate
from coreclue.model.character import Character, Effect
from coreclue.model.events import EffectGained, EffectLost, FateNoted
from coreclue.model.ruleset import Act, Condition, Ruleset
from coreclue.model.state import State
from coreclue.rules.play import Play
from coreclue.rules.timers import clear_timers

_AWAY = "not here tonight"
_CANNOT: dict[Act, str] = {
    "act": "act",
    "fight": "fight",
    "investigative_spend": "spend investigative points",
}


def held(ruleset: Ruleset, character: Character) -> dict[str, Condition]:
    effects, known = character.effects, ruleset.conditions
    return {effect.key: known[effect.key] for effect in effects if effect.key in known} if effects else {}


def felt(ruleset: Ruleset, character: Character) -> list[Condition]:
    """The conditions that they hold, apart from any that a card lets them ignore."""
    holding = held(ruleset, character)
    ignored = {rule.ignores for _, card in character.cards for rule in card.rules} if holding else ()
    return [condition for key, condition in holding.items() if key not in ignored]


def labels(ruleset: Ruleset, character: Character) -> list[str]:
    conditions = held(ruleset, character)
    hidden = {key for condition in conditions.values() for key in condition.hides}
    return [condition.label for key, condition in conditions.items() if key not in hidden]


def gain(play: Play, who: str, key: str) -> None:
    if not play[who].has(key):
        play.emit(EffectGained(who, Effect(key)))
        _note_fate(play, who, key, holds=True)


def lose(play: Play, who: str, key: str) -> None:
    for effect in play[who].effects:
        if effect.key == key:
            play.emit(EffectLost(who, effect))
            _note_fate(play, who, key, holds=False)
    if key == "unconscious":
        clear_timers(play, who, "wake")


def plain_to_see(character: Character, condition: Condition) -> bool:
    """Whether every player is told of it. Anyone can see a foe drop; a milder state would tell its Health."""
    return not character.foe or (not character.hidden and bool({"act", "fight"} & set(condition.forbids)))


def _note_fate(play: Play, who: str, key: str, holds: bool) -> None:
    """Keeps a final or lasting condition for the recap. One that is lifted in the same session is left out."""
    character, condition = play[who], play.ruleset.conditions.get(key)
    if not (condition and (condition.final or condition.lasting) and plain_to_see(character, condition)):
        return
    session = play.state.session
    if holds:
        play.emit(FateNoted(Fate(session, who, character.name, key, condition.label)))
        return
    for fate in play.state.case.fates:
        if (fate.session, fate.who, fate.condition) == (session, who, key):
            play.emit(FateNoted(fate, holds=False))


def elsewhere(ruleset: Ruleset, character: Character) -> bool:
    """Whether a condition keeps them out of the scenes for now, as a stay in hospital does."""
    return bool(character.effects) and any(each.absent for each in held(ruleset, character).values())


def gone(ruleset: Ruleset, character: Character) -> bool:
    """Whether they are out of the story for good."""
    return bool(character.effects) and any(condition.final for condition in held(ruleset, character).values())


def living(state: State) -> list[Character]:
    """The investigators who are still in the story."""
    return [character for character in state.party if not gone(state.ruleset, character)]


def hindrance(ruleset: Ruleset, character: Character, act: Act = "act") -> str | None:
    """What stops them doing this, in a word or two: the worst condition that forbids it, or being away."""
    forbidding = [each for each in felt(ruleset, character) if {act, "act"} & set(each.forbids)]
    worst = min(forbidding, key=lambda each: (not each.final, "act" not in each.forbids), default=None)
    return worst.label if worst else _AWAY if character.away else None


def cannot(ruleset: Ruleset, character: Character, act: Act = "act") -> str | None:
    """Why they cannot do this, as a sentence, if they cannot."""
    why = hindrance(ruleset, character, act)
    if why == _AWAY:
        return f"{character.name} is {_AWAY}."
    return why and f"{character.name} is {why} and cannot {_CANNOT[act]}."


def penalties(ruleset: Ruleset, character: Character) -> tuple[Modifier, ...]:
    return tuple(Modifier(c.label, c.difficulty) for c in felt(ruleset, character) if c.difficulty)


def lapse_brief(play: Play) -> None:
    """Ends the conditions that last a round or less."""
    for until in ("round", "turn", "test"):
        lapse(play, until)


def lapse(play: Play, until: str, *who: str) -> None:
    """Ends the conditions that last only so long; with nobody named, everyone's."""
    for id in who or list(play.state.characters):
        for key, condition in held(play.ruleset, play[id]).items():
            if condition.until == until:
                lose(play, id, key)
