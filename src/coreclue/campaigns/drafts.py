"""Investigators who are being made. Drafts are in the log, outside undo, so that every phone and process counts them."""

from collections.abc import Callable

from coreclue.campaigns.library import Campaign
from coreclue.model.attempt import GM
from coreclue.model.character import Sheet
from coreclue.model.concepts import SavedDraft
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterSet, DraftSaved
from coreclue.model.state import State
from coreclue.rules import building, group
from coreclue.rules.play import Play
from coreclue.table import limits
from coreclue.views.builder import Draft, as_command, suggested


def _to_save(state: State, draft: Draft, now: int) -> SavedDraft | None:
    """The draft as it should be saved; or None if it is no news, and the saved one will last a while yet."""
    bought = Sheet(draft.name, draft.bought, templates=draft.templates)
    # With nothing bought it is nobody yet, whatever comes free.
    sheet = building.with_free_points(state.ruleset, bought) if any(draft.bought.values()) else Sheet("")
    if (saved := state.desk.drafts.get(draft.id)) is None:
        is_news = bool(sheet.ratings)
    else:
        ageing = bool(sheet.ratings) and now - saved.at > group.DRAFT_LASTS // 3
        is_news = draft.revision >= saved.revision and (sheet != saved.sheet or ageing)
    return SavedDraft(sheet, draft.revision, now) if draft.ticket and is_news else None


def is_news(campaign: Campaign, draft: Draft) -> bool:
    return bool(_to_save(campaign.table.state, draft, campaign.table.now))


def _save(campaign: Campaign, make: Callable[[Play], Draft]) -> Draft:
    def act(play: Play) -> Draft:
        draft = make(play)
        # A request that arrives after its investigator has joined must not count them twice.
        if (saved := _to_save(play.state, draft, play.now)) and not _joined(campaign, draft):
            for id, old in list(play.state.desk.drafts.items()):
                if play.now - old.at >= group.DRAFT_LASTS:
                    play.emit(DraftSaved(id, None))
            if len(play.state.desk.drafts.keys() - {draft.id}) >= limits.SEATS:
                raise Refusal("table_full", "Too many investigators are being made at once. Try again later.")
            play.emit(DraftSaved(draft.id, saved))
        return draft

    return campaign.table.set_aside(act)


def save(campaign: Campaign, draft: Draft) -> None:
    _save(campaign, lambda _: draft)


def suggest(campaign: Campaign, draft: Draft) -> Draft:
    """Suggests and saves in one step, so that of two phones that ask at once, the second counts the first."""
    return _save(campaign, lambda play: suggested(play.state, campaign.seats.taken, play.now, draft))


def _joined(campaign: Campaign, draft: Draft) -> str | None:
    """The name of the investigator whom this draft has become, if it has, and they are still in the game."""
    table = campaign.table
    first = table.log.answered(GM, draft.id) if draft.ticket else None
    added = (each.character.id for each in (first.events if first else ()) if isinstance(each, CharacterSet))
    return next((each.name for id in added for each in table.state.party if each.id == id), None)


def finish(campaign: Campaign, draft: Draft) -> str:
    """Adds the investigator, and returns their name. Sent again after a lost reply, it returns the same."""
    table = campaign.table
    if not (name := _joined(campaign, draft)):
        # If the GM has undone the first try, its id is used up.
        fresh = draft.ticket and not table.log.answered(GM, draft.id)
        reply = table.do(GM, as_command(table.state, draft) | ({"id": draft.id} if fresh else {}))
        if not reply["ok"]:
            raise Refusal(reply["error"], reply["message"])
        name = _joined(campaign, draft) or table.state.party[-1].name
    if draft.id in table.state.desk.drafts:
        table.set_aside(lambda play: play.emit(DraftSaved(draft.id, None)))
    return name
