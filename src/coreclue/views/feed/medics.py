"""Who can treat whom, made again only for the patients and healers whom a command has touched."""

from collections.abc import Iterable

from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.views import sheets
from coreclue.views.feed.characters import Likeness


class Medics:
    """Good until someone changes by more than an ordinary roll changes them."""

    def __init__(self, state: State, cast: Iterable[Likeness]) -> None:
        ruleset = state.ruleset
        self._order = [(role, each.id) for role in ruleset.tracks for each in state.party]
        self._patients = {(role, each.id) for role, each in sheets.patients(state)}
        self._healers: dict[Likeness, set[str]] = {}
        for each in cast:
            for track in ruleset.tracks.values():
                if ability := each.me.own(ruleset, track.healer):
                    self._healers.setdefault(each, set()).add(ability)
        self._stale = set(self._healers)

    def follow(self, state: State, each: Likeness, was: Character, moved: list[str]) -> None:
        me = each.me
        if each in self._healers and not self._healers[each].isdisjoint(moved):
            self._stale.add(each)
        if me.foe:
            return
        roles = set(map(state.ruleset.track_of, moved))
        if me.marks.get("health_before") != was.marks.get("health_before"):
            roles.add("health")
        for role in filter(roles.__contains__, state.ruleset.tracks):
            if sheets.is_patient(state, role, me):
                self._patients.add((role, me.id))
            elif (role, me.id) in self._patients:
                self._patients.remove((role, me.id))
            else:
                continue
            self._stale.update(self._healers)

    def show(self, state: State) -> None:
        if self._stale:
            patients = [
                (role, state.characters[id]) for role, id in self._order if (role, id) in self._patients
            ]
            while self._stale:
                self._stale.pop().show_treatments(state, patients)
