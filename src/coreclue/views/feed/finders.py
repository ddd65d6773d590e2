"""Who can find each clue, made again only for the clues that a moved pool bears on."""

from collections import defaultdict

from coreclue.model.character import Character
from coreclue.model.mystery import Clue
from coreclue.model.state import State
from coreclue.views.feed.changes import Change, differ
from coreclue.views.story import CaseView, finder, finders_of, kinds_of_clue


class Finders:
    def __init__(self, state: State) -> None:
        ruleset = state.ruleset
        self._sought: dict[str, dict[str, Clue]] = defaultdict(dict)
        for asks, clue in kinds_of_clue(state).items():
            for ability in clue.abilities or (ruleset.roles.search,):
                self._sought[ruleset.identity(ability)][asks] = clue

    def follow(
        self, state: State, who: Character, moved: list[str], case: CaseView, found: list[Change]
    ) -> None:
        for ability in moved:
            for asks, clue in self._sought.get(state.ruleset.identity(ability), {}).items():
                shown = case.finders[asks]
                # Only there does a pool decide who finds it.
                if "inconspicuous" in clue.tags:
                    if (now := finders_of(state, clue)) != shown:
                        differ(shown, now, ("case", "finders", asks), found)
                        case.finders[asks] = now
                    continue
                for at, was in enumerate(shown):
                    if was.name == who.name and not was.through and (new := finder(state, who, clue)) != was:
                        found.append((("case", "finders", asks, at), new))
                        shown[at] = new
