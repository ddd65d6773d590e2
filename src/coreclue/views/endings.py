"""Where the case stands between its beginning and its end, and what ending it did for each investigator."""

from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import cases, conditions
from coreclue.views.base import View


class AftermathView(View):
    name: str
    gone: bool
    # Improvement points: from this case, and in all that are yet to be spent.
    earned: int
    unspent: int
    # The pools that are below their ratings, each as "Health −9 of 8".
    short: list[str]
    # The conditions and cards that stay with them.
    lasting: list[str]


class EndingView(View):
    # The case has been played and not ended, so loading another would skip its refresh and awards.
    under_way: bool
    # Nothing has been played since the last session was ended.
    between_sessions: bool
    # Ending the session or the case now would count toward improvement.
    evening_counts: bool
    # Once the case has closed.
    aftermath: list[AftermathView]


def ending_view(state: State) -> EndingView:
    closed = state.case.ended and not state.case.closing
    aftermath = [_aftermath(state, character) for character in state.party] if closed else []
    return EndingView(
        cases.is_under_way(state), cases.is_between_sessions(state), cases.evening_counts(state), aftermath
    )


def _aftermath(state: State, character: Character) -> AftermathView:
    cards = [card.title for _, card in character.hand if card.deck not in cases.KEPT_DECKS]
    return AftermathView(
        character.name,
        conditions.gone(state.ruleset, character),
        state.case.awards.get(character.id, 0),
        character.marks.get("improvement", 0),
        cases.short_pools(state, character),
        [*conditions.labels(state.ruleset, character), *cards],
    )
