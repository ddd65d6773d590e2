"""Chooses how to work a fight out, and puts the answer together."""

from contextlib import suppress
from math import sqrt
from typing import Any

from coreclue.model.errors import BadInput
from coreclue.odds.fights import budget
from coreclue.odds.fights.values import (
    MOST_A_SIDE,
    Bands,
    Fighter,
    FighterOdds,
    FightOdds,
    Interval,
    Lineup,
    Progress,
    Question,
    Tally,
    TooLong,
)
from coreclue.odds.question import Given, read
from coreclue.odds.rolls import useful_spends

SECONDS = 10.0
STANDARD = Bands()
LEFT_OUT = (
    "choosing targets",
    "straining to stay conscious",
    "cover and point-blank fire",
    "surprise",
    "healing",
    "running away",
)
ASSUMED = "Everyone fights to the end, and attacks the first enemy standing."
NOT_PERFECT = 'perfect play (too many states, so "best" spends enough to be sure of a hit)'

# Fewer rounds than this never settle, so perfect play is not begun.
_FEWEST_PERFECT_ROUNDS = 60


def fight(question: Given = None, /, **keywords: Any) -> FightOdds:
    """The odds of a standard fight between `party` and `foes`: exact if its states fit, else simulated."""
    return work_out(read_fight(question, keywords))


def read_fight(question: Given, keywords: dict[str, Any]) -> Question:
    return read(Question, question, keywords, party=Fighter, foes=Fighter)


def _unwatched(_: float) -> None:
    pass


def work_out(
    question: Question, bands: Bands = STANDARD, seconds: float = SECONDS, progress: Progress = _unwatched
) -> FightOdds:
    return work_out_lineup(line_up(question, bands), question, seconds, progress)


def work_out_lineup(
    lineup: Lineup, question: Question, seconds: float, progress: Progress = _unwatched
) -> FightOdds:
    """Of the `question`, it reads only how to work: whether to simulate or advise, the trials and the seed."""
    left_out = list(LEFT_OUT)
    tally = None if question.simulate else _exactly(lineup, seconds, progress)
    if tally is None:
        from coreclue.odds.fights.simulate import simulate

        if _anyone_perfect(lineup):
            lineup = _steadied(lineup)
            left_out.insert(0, NOT_PERFECT)
        try:
            tally = simulate(lineup, question.trials, question.seed, seconds, progress)
        except TooLong:
            raise BadInput(
                "This fight would take too long to work out. Try fewer fighters, or less Health."
            ) from None
    odds = odds_from(tally, lineup.party, tuple(left_out))
    return odds.but(party=_advised(lineup, odds.party, seconds / 2, progress)) if question.advise else odds


def odds_from(tally: Tally, us: int, left_out: tuple[str, ...]) -> FightOdds:
    """`us` is which of the tally's sides the party is."""
    them = 1 - us
    return FightOdds(
        party_wins=tally.wins[us],
        exact=not tally.trials,
        interval=wilson(tally.wins[us], tally.trials) if tally.trials else None,
        trials=tally.trials,
        clean_win=tally.clean_wins[us],
        foes_win=tally.wins[them],
        stalemate=tally.stalemate,
        rounds=None if tally.stalemate > 1e-9 else tally.rounds,
        party=tally.fighters[us],
        foes=tally.fighters[them],
        left_out=left_out,
    )


def line_up(question: Question, bands: Bands) -> Lineup:
    party, foes = _each(question.party, "Investigator", bands), _each(question.foes, "Foe", bands)
    return Lineup((party, foes), 0, bands) if question.first == "party" else Lineup((foes, party), 1, bands)


def _each(side: tuple[Fighter, ...], unnamed: str, bands: Bands) -> tuple[Fighter, ...]:
    if (total := sum(fighter.count for fighter in side)) > MOST_A_SIDE:
        raise BadInput(f"A side can have {MOST_A_SIDE} fighters at most, not {total}.")
    fighters: list[Fighter] = []
    for fighter in side:
        if fighter.pattern and fighter.spend:
            raise BadInput(f'{fighter.name or unnamed} has both "spend" and "pattern". Give one of them.')
        if fighter.spend == "best" and not fighter.pool:
            fighter = fighter.but(spend=0)
        for copy in range(1, fighter.count + 1):
            numbered = f"{fighter.name} {copy}" if fighter.count > 1 else fighter.name
            name = numbered if fighter.name else f"{unnamed} {len(fighters) + 1}"
            if fighter.health <= bands.floor(fighter):
                raise BadInput(f"{name} is out of the fight already at Health {fighter.health}.")
            fighters.append(fighter.but(name=name, count=1))
    return tuple(fighters)


def _anyone_perfect(lineup: Lineup) -> bool:
    return any(fighter.spend == "best" for side in lineup.sides for fighter in side)


def _exactly(lineup: Lineup, seconds: float, progress: Progress) -> Tally | None:
    if not _anyone_perfect(lineup):
        from coreclue.odds.fights import steady

        return steady.solve(lineup, progress) if budget.steady_seconds(lineup) <= seconds else None
    rounds = budget.perfect_rounds(lineup, 2 * seconds)
    if rounds >= _FEWEST_PERFECT_ROUNDS + 2 * lineup.spending_rounds():
        from coreclue.odds.fights import perfect

        with suppress(TooLong):
            return perfect.solve(lineup, rounds, progress)
    return None


def _steadied(lineup: Lineup) -> Lineup:
    def steady(side: int) -> tuple[Fighter, ...]:
        threshold = lineup.sides[1 - side][0].hit_threshold
        return tuple(
            fighter.but(spend=lineup.bands.sure_spend(fighter, threshold))
            if fighter.spend == "best"
            else fighter
            for fighter in lineup.sides[side]
        )

    return lineup.but(sides=(steady(0), steady(1)))


def _advised(
    lineup: Lineup, odds: tuple[FighterOdds, ...], seconds: float, progress: Progress
) -> tuple[FighterOdds, ...]:
    """Each investigator's best steady spend while the others keep theirs, as far as the budget goes."""
    from coreclue.odds.fights import steady

    if _anyone_perfect(lineup):
        return odds
    us, bands, advised = lineup.party, lineup.bands, list(odds)
    party, foes = lineup.sides[us], lineup.sides[1 - us]
    for place, fighter in enumerate(party):
        needs = {
            foe.hit_threshold - fighter.modifier + hurt for foe in foes for hurt in (0, bands.hurt_penalty)
        }
        tries = {}
        for spend in sorted({spend for needed in needs for spend in useful_spends(needed, fighter.pool)}):
            changed = (*party[:place], fighter.but(spend=spend), *party[place + 1 :])
            tries[spend] = lineup.but(sides=(foes, changed) if us else (changed, foes))
            seconds -= budget.steady_seconds(tries[spend])
            if seconds < 0:
                return tuple(advised)
        best = max(tries, key=lambda spend: round(steady.solve(tries[spend], _unwatched).wins[us], 12))
        advised[place] = odds[place].but(best_spend=best)
        progress((place + 1) / len(party))
    return tuple(advised)


def wilson(share: float, trials: int) -> Interval:
    """The 95% interval. Unlike the usual one, it has some width when every fight went the same way."""
    spread = 1.959964**2 / trials
    middle, reach = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = (middle - reach) / (1 + spread), (middle + reach) / (1 + spread)
    return Interval(min(max(low, 0.0), share), max(min(high, 1.0), share))
