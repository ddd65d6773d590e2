"""Applies and words a ruleset's `Change`: what a Drive, a list or a counter's test does to an investigator."""

from coreclue.model.character import Character
from coreclue.model.events import PushesChanged, RatingChanged, Remark
from coreclue.model.names import find, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import ANY_POOL, Change
from coreclue.model.state import State
from coreclue.rules import counters, illness, pools, stitches
from coreclue.rules.effects import hand
from coreclue.rules.play import Play


def _pool_for(ruleset: Ruleset, character: Character, name: str, by: int) -> str | None:
    if name != ANY_POOL:
        return ruleset.answering(character, name)

    def room(ability: str) -> int:
        pool = character.pools[ability]
        return character.ratings[ability] - pool if by > 0 else pool

    return max(filter(ruleset.is_everyday, character.ratings), key=room, default=None)


def apply(play: Play, who: str, change: Change, secretly: bool = False) -> None:
    """Whatever they or the game lack is passed over. With `secretly`, only the GM hears what it says."""
    ruleset = play.ruleset
    if change.say:
        play.emit(Remark("secret" if secretly else "said", change.say))
    for name, by in change.pools.items():
        if pool := _pool_for(ruleset, play[who], name, by):
            _change_pool(play, who, pool, by)
    for name, by in change.ratings.items():
        if own := play[who].own(ruleset, name):
            _change_rating(play, who, own, by)
    for name, by in change.counters.items():
        if found := find(name, counters.defined(play.state)):
            counters.move(play, counters.read(play.state, found, play[who]), by)
    if ruleset.switches.pushes and (pushes := max(play[who].pushes + change.pushes, 0)) != play[who].pushes:
        play.emit(PushesChanged(who, pushes))
    if change.stitches and ruleset.switches.stitches:
        _change_stitches(play, who, change.stitches)
    if change.card:
        hand.deal(play, who, hand.card_called(play.state.deck, change.card))
    if change.condition:
        pools.set_condition(play, who, change.condition, True)


def _change_pool(play: Play, who: str, pool: str, by: int) -> None:
    before = play.pool(who, pool)
    if by > 0:
        pools.refresh(play, who, pool, by)
    elif by < 0:
        pools.change_pool(play, who, pool, by, "loss")
        if play.ruleset.track_of(pool) == "stability":
            illness.after_loss(play, who, before)


def _change_rating(play: Play, who: str, ability: str, by: int) -> None:
    before = play.rating(who, ability)
    rating = max(before + by, 0)
    if rating < before:
        play.mark(who, "rating_lost", play[who].marks.get("rating_lost", 0) + before - rating)
    play.emit(RatingChanged(who, ability, rating))
    pools.set_pool(play, who, ability, min(play.pool(who, ability), rating), "case")


def _change_stitches(play: Play, who: str, by: int) -> None:
    held = stitches.held(play[who])
    now = max(0, min(held + by, play.ruleset.switches.stitches, held + max(stitches.in_bowl(play.state), 0)))
    if now != held:
        play.mark(who, "stitches", now)
        play.say(f"{play[who].name} now has {_some(now, 'Stitch')}.")


def _some(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 'es'}"


def describe(state: State, character: Character, change: Change) -> str:
    """Such as "lose 2 Stability". Its player may read it, so it leaves out secret counters."""
    ruleset, parts = state.ruleset, []
    for name, by in change.pools.items():
        if by and (pool := _pool_for(ruleset, character, name, by)):
            parts.append(f"{'regain' if by > 0 else 'lose'} {abs(by)} {pool}")
    for name, by in change.ratings.items():
        if by and (own := character.own(ruleset, name)):
            parts.append(
                f"{'add' if by > 0 else 'take'} {abs(by)} {'to' if by > 0 else 'off'} the {own} rating"
            )
    public = [name for name, counter in counters.defined(state).items() if not counter.secret]
    for name, by in change.counters.items():
        if by and (found := find(name, public)):
            parts.append(f"{'raise' if by > 0 else 'lower'} {found} by {abs(by)}")
    switches = ruleset.switches
    for by, noun, in_game in (
        (change.pushes, "Push", switches.pushes),
        (change.stitches, "Stitch", switches.stitches),
    ):
        if by and in_game:
            parts.append(f"{'gain' if by > 0 else 'lose'} {_some(abs(by), noun)}")
    parts += [f"take {change.card}"] if change.card else []
    parts += [f"become {ruleset.conditions[change.condition].label}"] if change.condition else []
    return listed(parts)
