"""One character, wherever the screens show them."""

from typing import Any

from msgspec.structs import replace

from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules.fights import arms
from coreclue.table.replies import numbers
from coreclue.views import sheets
from coreclue.views.actions import moves_view
from coreclue.views.base import View
from coreclue.views.feed.changes import Change, Path, differ, revise
from coreclue.views.gm import CastView, cast_view
from coreclue.views.hands import hand_view
from coreclue.views.player import ally_view

# The marks that most blows and shocks move.
_PASSING = frozenset(("incident", "health_before", "scene_loss", "blows", "misses", "attacked"))
_SHEET = ("sheet",)


def _settled(me: Character) -> Character:
    """Without their cards, or anything that an ordinary roll moves."""
    return me.but(
        pools={},
        failed={},
        spotlight=0,
        effects=me.effects and tuple(effect for effect in me.effects if not effect.card),
        marks=me.marks and {mark: value for mark, value in me.marks.items() if mark not in _PASSING},
    )


class Likeness:
    """The GM, their player and their allies share these parts, so each change is worked out once."""

    def __init__(self, state: State, cast: CastView, numbers: dict[str, Any], place: tuple[str, int]) -> None:
        self.me = me = state.characters[cast.id]
        self.cast, self.sheet, self.numbers, self.ally = cast, cast.sheet, numbers, ally_view(state, me)
        # In the GM's view.
        self.place = place
        self._settled = _settled(me)
        self._find_places()
        # Changes that the feed has yet to pass on. Those to a sheet begin with "sheet".
        self.in_numbers: list[Change] = []
        self.in_sheet: list[Change] = []
        self.in_cast: list[Change] = []
        self.in_ally: list[Change] = []

    def follow(self, state: State, me: Character) -> list[str] | None:
        """Gives the pools that have moved, or None if more has changed than an ordinary roll does."""
        was, self.me = self.me, me
        before, pools = was.pools, me.pools
        if (settled := _settled(me)) != self._settled or len(pools) != len(before):
            self._settled = settled
            self._redraw(state)
            return None
        moved = [] if pools is before else [name for name, now in pools.items() if now != before.get(name)]
        # An ability that they lack is on the sheet only while it has points.
        if me.effects != was.effects or not all(map(me.ratings.get, moved)):
            self._redraw(state)
            return moved
        if moved:
            self._move_pools(state, moved)
        if me.failed != was.failed:
            for name in was.failed | me.failed:
                if (at := self._places.get(name)) is not None:
                    ability, where = self.sheet.abilities[at], ("sheet", "abilities", at)
                    revise(ability, "retry", sheets.retry(me, name), self.in_sheet, where)
        if me.spotlight != was.spotlight:
            revise(self.cast, "spotlight", me.spotlight, self.in_cast)
        return moved

    def _move_pools(self, state: State, moved: list[str]) -> None:
        me, sheet, ruleset, found = self.me, self.sheet, state.ruleset, self.in_sheet
        self.numbers["pools"] = pools = me.pools
        self.in_numbers += [(("characters", me.name, "pools", name), pools[name]) for name in moved]
        for name in moved:
            if (at := self._places.get(name)) is not None:
                sheet.abilities[at].pool = pools[name]
                found.append((("sheet", "abilities", at, "pool"), pools[name]))
        for at, weapon in enumerate(sheet.weapons):
            if weapon.ability in moved:
                weapon.pool = pools[weapon.ability]
                found.append((("sheet", "weapons", at, "pool"), weapon.pool))
        for at, track in enumerate(sheet.tracks):
            if track.name in moved:
                track.pool = self.ally.tracks[at].pool = pools[track.name]
                found.append((("sheet", "tracks", at, "pool"), track.pool))
                self.in_ally.append((("tracks", at, "pool"), track.pool))
        if ruleset.switches.time_outs or any(ruleset.ability(name).never_refreshes for name in moved):
            self.show_moves(state)

    def _redraw(self, state: State) -> None:
        me, fresh = self.me, cast_view(state, self.me)
        _overwrite(self.sheet, fresh.sheet, self.in_sheet, _SHEET)
        _overwrite(self.cast, replace(fresh, sheet=self.sheet), self.in_cast)
        _overwrite(self.ally, ally_view(state, me), self.in_ally)
        differ(self.numbers, now := numbers(me), ("characters", me.name), self.in_numbers)
        self.numbers.update(now)
        self._find_places()

    def _find_places(self) -> None:
        self._places = {ability.name: at for at, ability in enumerate(self.sheet.abilities)}

    def show_moves(self, state: State) -> None:
        revise(self.sheet, "moves", moves_view(state, self.me), self.in_sheet, _SHEET)

    def show_treatments(self, state: State, patients: list[tuple[str, Character]]) -> None:
        if patients or self.sheet.treatments:
            revise(
                self.sheet, "treatments", sheets.treatments(state, self.me, patients), self.in_sheet, _SHEET
            )

    def show_help(self, state: State) -> None:
        if state.prompts or self.sheet.can_help:
            revise(self.sheet, "can_help", sheets.can_help(state, self.me), self.in_sheet, _SHEET)

    def show_cards(self, state: State) -> None:
        """What a card in anyone's hand can change."""
        me, sheet, found = self.me, self.sheet, self.in_sheet
        revise(sheet, "hand", hand_view(state, me), found, _SHEET)
        revise(sheet, "hit_threshold", arms.threshold_now(state, me), found, _SHEET)
        if state.ruleset.switches.pushes:
            revise(sheet, "abilities", sheets.ability_views(state, me), found, _SHEET)


def _overwrite(view: View, fresh: View, found: list[Change], path: Path = ()) -> None:
    for field in view.__struct_fields__:
        revise(view, field, getattr(fresh, field), found, path)
