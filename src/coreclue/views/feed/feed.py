"""A table's views, and what each seat must be told to keep its own."""

from operator import attrgetter, itemgetter

from coreclue.model.attempt import GM
from coreclue.model.state import State
from coreclue.table.table import Table
from coreclue.views import base, gm, player, story
from coreclue.views.feed.changes import Change, changes, revise, under
from coreclue.views.feed.characters import Likeness
from coreclue.views.feed.finders import Finders
from coreclue.views.feed.medics import Medics
from coreclue.views.feed.pages import Page
from coreclue.views.prompts import prompt_views

News = dict[str, list[Change]]
_PATH = itemgetter(0)
_PENDING = attrgetter("pending")
_WHO = attrgetter("id", "name", "foe")


class Feed:
    """Its views and changes are good only until the next `advance`, so encode them first."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._players: dict[str, player.PlayerView] = {}
        self._draw()

    def _draw(self) -> None:
        state, shown = self._table.state, gm.gm_view(self._table)
        self._cast = {
            cast.id: Likeness(state, cast, shown.characters[cast.sheet.name], (side, at))
            for side, casts in (("party", shown.party), ("foes", shown.foes))
            for at, cast in enumerate(casts)
        }
        self._party = [self._cast[cast.id] for cast in shown.party]
        self._gm, self._finders, self._medics = shown, Finders(state), Medics(state, self._cast.values())
        self._cards = state.cards_held
        self._pages = {GM: Page(shown, self._table.recent(GM))}
        self._players = {seat: self._seat(seat) for seat in self._players if seat in self._cast}
        # None while the views are half changed.
        self._state: State | None = state
        # A new one whenever the rules, the notes, the case or who is in the game have changed.
        self.edition = object()

    def _seat(self, seat: str) -> player.PlayerView:
        me, allies = self._cast[seat], [each.ally for each in self._party if each.me.id != seat]
        view = player.seat_view(self._table, seat, me.numbers, me.sheet, allies)
        self._pages[seat] = Page(view, self._table.recent(seat))
        return view

    def view(self, seat: str) -> gm.GmView | player.PlayerView:
        """Only straight after `advance`. From now on, that has news for this seat."""
        if seat != GM and seat not in self._players:
            self._players[seat] = self._seat(seat)
        return self._gm if seat == GM else self._players[seat]

    def advance(self) -> News:
        """Up to the table's state, however many steps it has taken."""
        table, state, before = self._table, self._table.state, self._state
        # The store may fail, so it is read before anything is changed.
        undo, redo, recents = table.undoable(), table.redoable(), list(map(table.recent, self._pages))
        self._state = None
        if before is None or not _same_basis(before, state):
            news = self._redraw(trusted=before is not None)
        else:
            news = {seat: [] for seat in self._pages}
            if state is not before:
                self._follow(before, state, news)
            revise(self._gm, "undo", gm.step_view(undo), news[GM])
            revise(self._gm, "redo", gm.step_view(redo), news[GM])
            for (seat, page), recent in zip(self._pages.items(), recents, strict=True):
                page.follow(recent, news[seat])
        self._state = state
        for seat in self._players:
            # The order in which they were found could tell a player that something else had changed.
            if len(found := news[seat]) > 1:
                found.sort(key=_PATH)
        return news

    def _views(self) -> dict[str, gm.GmView | player.PlayerView]:
        return {GM: self._gm, **self._players}

    def _redraw(self, trusted: bool) -> News:
        old = self._views()
        self._draw()
        new = self._views()
        if trusted:
            return {seat: changes(old[seat], view) for seat, view in new.items()}
        return {
            seat: [((field,), getattr(view, field)) for field in view.__struct_fields__]
            for seat, view in new.items()
        }

    def _follow(self, before: State, state: State, news: News) -> None:
        unsettled = state.characters is not before.characters and self._follow_characters(state, news)
        cast, cards_before = self._cast.values(), self._cards
        if state.characters is not before.characters:
            self._cards = state.cards_held
        # A card in anyone's hand may look at anything.
        if self._cards or cards_before:
            for each in cast:
                each.show_cards(state)
        fight_moved = state.fight is not before.fight or (unsettled and state.fight is not None)
        if fight_moved or state.case.flags != before.case.flags or state.ruleset.switches.stitches:
            for each in cast:
                each.show_moves(state)
        if state.prompts or before.prompts:
            self._follow_prompts(state, news)
        for each in cast:
            if each.in_sheet or each.in_numbers or each.in_cast or each.in_ally:
                self._pass_on(each, news)
        if fight_moved:
            self._show("fight", base.fight_view(state, GM), base.fight_view(state, ""), news)
        if state.quick is not before.quick:
            self._show(
                "quick_fight", base.quick_fight_view(state, GM), base.quick_fight_view(state, ""), news
            )
        if state.clock != before.clock:
            self._show("clock", clock := base.clock_text(state.clock), clock, news)
        self._follow_story(before, state, unsettled, news)

    def _follow_characters(self, state: State, news: News) -> bool:
        """True if more has changed in someone than an ordinary roll changes."""
        unsettled = spotlit = False
        for id, me in state.characters.items():
            each = self._cast[id]
            if me is each.me:
                continue
            was, pools = each.me, each.follow(state, me)
            if pools is None:
                unsettled = True
                continue
            self._medics.follow(state, each, was, pools)
            if not me.foe:
                self._finders.follow(state, me, pools, self._gm.case, news[GM])
                spotlit |= me.spotlight != was.spotlight
        if unsettled:
            self._medics = Medics(state, self._cast.values())
        self._medics.show(state)
        if unsettled or spotlit:
            revise(self._gm, "waited_longest", gm.waited_longest(state), news[GM])
        if unsettled:
            revise(self._gm.case, "finders", story.all_finders(state), news[GM], ("case",))
            foes = player.seen_foes(state)
            for seat, view in self._players.items():
                revise(view, "foes", foes, news[seat])
                revise(view, "gone", self._cast[seat].cast.gone, news[seat])
        return unsettled

    def _follow_prompts(self, state: State, news: News) -> None:
        for each in self._party:
            each.show_help(state)
        revise(self._gm, "prompts", prompt_views(state, GM), news[GM])
        asked = {prompt.seat for prompt in state.prompts.values()}
        for seat, view in self._players.items():
            if view.prompts or seat in asked:
                revise(view, "prompts", prompt_views(state, seat), news[seat])

    def _follow_story(self, before: State, state: State, unsettled: bool, news: News) -> None:
        case, shown, hers = state.case, self._gm, news[GM]
        time_moved = state.clock != before.clock or state.timers is not before.timers
        if case is not before.case or unsettled or (time_moved and any(map(_PENDING, case.found.values()))):
            revise(shown, "case", story.case_view(state, shown.case.finders), hers)
            revise(shown, "tasks", gm.tasks_under_way(state), hers)
        if case.board is not before.case.board or state.desk.notes is not before.desk.notes:
            for seat, view in self._views().items():
                revise(view, "board", base.board_view(state, seat), news[seat])
        if case is not before.case or state.session != before.session:
            revise(shown, "session", state.session, hers)
            for seat, view in self._views().items():
                revise(view, "recap", base.recap_view(state, seat), news[seat])

    def _show(self, field: str, hers: object, theirs: object, news: News) -> None:
        """A part that is the same for every player."""
        revise(self._gm, field, hers, news[GM])
        for seat, view in self._players.items():
            revise(view, field, theirs, news[seat])

    def _pass_on(self, each: Likeness, news: News) -> None:
        id, place = each.me.id, each.place
        news[GM] += each.in_numbers + under(place, each.in_sheet + each.in_cast)
        if id in self._players:
            news[id] += each.in_numbers + each.in_sheet
        if each.in_ally and not each.me.foe:
            # A player's allies are the party without them.
            ahead, behind = (
                under(("allies", place[1] - 1), each.in_ally),
                under(("allies", place[1]), each.in_ally),
            )
            for seat in self._players:
                if seat != id:
                    news[seat] += ahead if self._cast[seat].place < place else behind
        del each.in_numbers[:], each.in_sheet[:], each.in_cast[:], each.in_ally[:]


def _same_basis(before: State, state: State) -> bool:
    if before.rules is not state.rules or len(before.characters) != len(state.characters):
        return False
    if (before.case is not state.case or before.desk.revisions is not state.desk.revisions) and (
        before.notes is not state.notes or before.case.id != state.case.id
    ):
        return False
    for was, now in zip(before.characters.values(), state.characters.values(), strict=True):
        if was is not now and _WHO(was) != _WHO(now):
            return False
    return True
