"""One test each: showdowns, competitive tests and zero-sum contests. Spends are sealed until all are in."""

from collections.abc import Callable, Iterable
from typing import Literal

from coreclue.model import state as values
from coreclue.model.attempt import Attempt, Modifier, OneOfSeveral, Prompt
from coreclue.model.commands.rolls import Answer
from coreclue.model.commands.standard import Showdown
from coreclue.model.errors import Refusal
from coreclue.model.events import Remark, ShowdownChanged, Won
from coreclue.model.names import listed
from coreclue.model.state import State
from coreclue.model.steps import SealedSpend
from coreclue.rules import attendance, conditions, pools, prompts, roll
from coreclue.rules.ability_tests import untestable
from coreclue.rules.play import Play, perform


def _current(play: Play) -> values.Showdown:
    assert play.state.showdown
    return play.state.showdown


def most(state: State, who: str) -> int:
    assert state.showdown
    pool = max(state.characters[who].pool(state.ruleset, state.showdown.ability), 0)
    cap = state.showdown.cap
    return (
        0
        if state.ruleset.system.dice_ratings or state.showdown.kept
        else pool
        if cap is None
        else min(pool, cap)
    )


@perform.register
def showdown(command: Showdown, play: Play) -> None:
    rivals = attendance.called(play, play.actors([*(command.spends or {}), *command.who]))
    if play.state.showdown:
        raise Refusal(
            "showdown_going_on", "Another is waiting for its spends. Answer them, or call them off."
        )
    if len(rivals) < 2:
        raise Refusal("too_few", "That needs at least two characters.")
    ability = play.ability(
        next((c for c in rivals if c.own(play.ruleset, command.ability)), rivals[0]), command.ability
    )
    for rival in rivals:
        play.object(
            "cannot_test", conditions.cannot(play.ruleset, rival) or untestable(play.ruleset, rival, ability)
        )
    if not all(rival.foe for rival in rivals):
        play.reveal(*(rival.id for rival in rivals))
    forced = tuple(rival.id for rival in rivals if attendance.absence(play.state, rival))
    spends: dict[str, int | None] = dict.fromkeys(rival.id for rival in rivals)
    play.emit(
        ShowdownChanged(
            values.Showdown(command.kind, ability, spends, command.difficulty, command.cap, forced=forced)
        )
    )
    for name, spend in (command.spends or {}).items():
        if (who := play.named(name).id) in spends:
            _commit(play, who, spend)
    _ask(play)


def _ask(play: Play) -> None:
    now = _current(play)
    for who, spend in now.spends.items():
        for_die = play.asks and not (now.bidding or play[who].foe)
        if spend is None and (for_die or most(play.state, who)):
            play.ask("sealed", who, SealedSpend())


def _commit(play: Play, who: str, spend: int) -> None:
    now = _current(play)
    if spend and now.kept:
        raise Refusal(
            "wrong_choice", "A tie is rolled again with the same spends, so there is nothing to add."
        )
    pools.check_funds(play, who, play.ruleset.answering(play[who], now.ability) or now.ability, spend)
    if now.cap is not None and spend > now.cap:
        play.object("not_enough_points", f"Spends are capped at {now.cap}.")
    play.emit(ShowdownChanged(now.but(spends=now.spends | {who: spend})))


@prompts.resume.register
def _(_: SealedSpend, play: Play, prompt: Prompt, answer: Answer) -> None:
    _commit(play, prompt.who, answer.spend or 0)
    if play.faces:
        play.emit(
            ShowdownChanged(_current(play).but(faces=_current(play).faces | {prompt.who: play.faces.pop(0)}))
        )
    play.tell(prompt.who, f"{play[prompt.who].name} has chosen a spend.")


def _takes_part(state: State, who: str) -> bool:
    now = state.showdown
    return bool(now and (who in now.forced or not attendance.absence(state, state.characters[who])))


@prompts.overtaken.register
def _(_: SealedSpend, state: State, prompt: Prompt) -> bool:
    return not _takes_part(state, prompt.who)


class Entry(roll.RollRule[OneOfSeveral], purpose=OneOfSeveral):
    def settle(self, play: Play) -> None:
        """Records their total. With no Difficulty to raise, a condition comes off the result."""
        attempt, now = self.attempt, _current(play)
        total = attempt.total - sum(modifier.amount for modifier in attempt.harder)
        play.emit(ShowdownChanged(now.but(totals=now.totals | {attempt.who: total})))


def settle_if_ready(play: Play) -> None:
    now = play.state.showdown
    if now is None or any(prompt.kind == "sealed" for prompt in play.state.prompts.values()):
        return
    here = (who for who in now.spends if who in play.state.characters and _takes_part(play.state, who))
    spends = {who: min(now.spends[who] or 0, 1000 if play.force else most(play.state, who)) for who in here}
    if now.bidding:
        for who, bid in spends.items():
            pools.change_pool(play, who, now.ability, -bid, "spend")
        _conclude(play, _extreme(spends, min if now.kind == "harm" else max))
        return
    for who, spend in spends.items():
        _roll(play, who, spend, now.kept.get(who, 0), now.faces.get(who))
    _compare(play, {who: now.kept.get(who, spend) for who, spend in spends.items()})


def _roll(play: Play, who: str, spend: int, kept: int = 0, face: int | None = None) -> None:
    now = _current(play)
    ability = play.ruleset.answering(play[who], now.ability) or now.ability
    bonuses = (Modifier("spent before", kept),)
    roll.advance(
        play,
        Attempt(
            who,
            ability,
            OneOfSeveral(),
            difficulty=now.difficulty,
            spend=spend,
            bonuses=bonuses,
            given_face=face,
        ),
    )


def _extreme(scores: dict[str, int], pick: Callable[[Iterable[int]], int]) -> list[str]:
    return [who for who, score in scores.items() if score == pick(scores.values())]


def _compare(play: Play, spends: dict[str, int]) -> None:
    now = _current(play)
    reached = {
        who: now.totals[who]
        for who in spends
        if now.kept or now.difficulty is None or now.totals[who] >= now.difficulty
    }
    tied = _extreme(reached, min if now.kind == "harm" else max)
    if now.kind == "competitive":
        for measure in (play.pool, play.rating):
            tied = _extreme({who: measure(who, now.ability) for who in tied}, max)
    elif now.kind == "showdown":
        tied = _extreme({who: spends[who] for who in tied}, max)
        if len(tied) > 1 and play.asks and not all(play[who].foe for who in tied):
            kept = {who: spends[who] for who in tied}
            play.emit(ShowdownChanged(now.but(spends=dict.fromkeys(tied), faces={}, kept=kept)))
            _ask(play)
            return
        while len(tied) > 1:
            for who in tied:
                _roll(play, who, 0, kept=spends[who])
            tied = _extreme({who: _current(play).totals[who] for who in tied}, max)
    elif len(tied) > 1 and any(most(play.state, who) for who in tied):
        play.emit(ShowdownChanged(now.but(spends=dict.fromkeys(tied), bidding=True)))
        _ask(play)
        return
    _conclude(play, tied)


def _conclude(play: Play, left: list[str]) -> None:
    now = _current(play)
    play.emit(ShowdownChanged(None))
    everyone = [who for who in now.totals if who in play.state.characters]
    seen: Literal["secret", "said"] = "secret" if any(play[who].hidden for who in everyone) else "said"
    if len(left) != 1:
        play.emit(
            Remark(
                seen,
                f"{listed([play[who].name for who in left])} are level." if left else "Nobody manages it.",
            )
        )
    elif now.kind == "harm":
        play.emit(Remark(seen, f"It falls on {play[left[0]].name}."))
    else:
        play.emit(Won(left[0], tuple(who for who in everyone if who != left[0])))
