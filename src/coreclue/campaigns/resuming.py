"""Which campaign `coreclue play` opens for the notes that it is given."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from coreclue.campaigns.finding import is_version_of
from coreclue.campaigns.library import Campaign, Library, Listing
from coreclue.campaigns.notes_files import NotesFiles
from coreclue.content.mysteries import FIRST_MYSTERIES
from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.load import declared_ruleset, likely_ruleset
from coreclue.store import schema
from coreclue.store.log import StoreFailure


def resume(
    library: Library,
    mystery: Path | None,
    ruleset: str | None,
    guess_rules: bool = False,
    say: Callable[[str], None] = lambda _: None,
) -> Campaign:
    """The latest campaign that has played this mystery under this ruleset, or else a new one.

    With `guess_rules`, notes that name no game get the one that fits them best, and not the standard one.
    """
    rules_in = likely_ruleset if guess_rules else declared_ruleset
    path = mystery.expanduser().resolve() if mystery else None
    rules = load_ruleset(ruleset or (rules_in(path) if path and path.exists() else None) or "standard")
    listings, wanted = library.campaigns(), rules if ruleset else None
    played = _campaigns_of(library, path) if path else {listing.id for listing in listings}
    for listing in (each for each in listings if each.id in played):
        if _plays_by(campaign := _open(library, listing), wanted):
            library.touch(campaign.id)
            record = campaign.notes.record
            if path and record and record.original == str(path):
                say(
                    f"The table follows the copy of {path.name} that you edited in Coreclue, and not that file."
                )
            return campaign
    for listing in listings if path else ():
        # One that cannot be opened is not the one that she asked for.
        with suppress(StoreFailure):
            if path and (rejoined := _rejoined(library, listing, path, wanted)):
                say(
                    f'{path.name} reads like the notes that "{listing.title}" had lost, so that game goes on.'
                )
                return rejoined
    campaign = library.create(path or library.copy_of_bundled(FIRST_MYSTERIES[rules.game]), rules)
    if listings:
        say("This is a new campaign. Your earlier ones are on your screen, under Campaigns and mysteries.")
    return campaign


def _plays_by(campaign: Campaign, rules: Ruleset | None) -> bool:
    return rules is None or campaign.table.state.ruleset.name == rules.name


def _open(library: Library, listing: Listing) -> Campaign:
    try:
        return library.open(listing.id)
    except StoreFailure as failure:
        raise BadInput(f'"{listing.title}" in {library.database.name} cannot be opened. {failure}') from None


def _campaigns_of(library: Library, path: Path) -> set[str]:
    """Those with a case whose notes are there, or were until Coreclue's copy took their place."""
    mysteries, found = library.mysteries, set()
    mysteries.adopt()
    with library.database.reading() as connection:
        cases = connection.execute(select(*schema.sources.c["campaign", "case_id", "path"])).all()
    for campaign, case, first_path in cases:
        if record := mysteries.of_case(campaign, case):
            copied = first_path == str(path) and not NotesFiles(mysteries, record).is_her_own
            found |= {campaign} if copied or record.path == str(path) else set()
    return found


def _rejoined(library: Library, listing: Listing, path: Path, rules: Ruleset | None) -> Campaign | None:
    """The campaign, joined to these notes, if its case has lost its own and they are a version of those."""
    records = library.mysteries.played_in(listing.id)
    if records and not any(NotesFiles(library.mysteries, record).is_missing for record in records):
        return None
    campaign = library.open(listing.id)
    notes, table = campaign.notes, campaign.table
    files = notes.joined()
    lost = files is None or files.is_missing
    if not (lost and _plays_by(campaign, rules) and is_version_of(table.state.mystery, path)):
        return None
    notes.change_to(path, table.state)
    if loaded := notes.look(table.state, asked=True):
        notes.take(table, loaded)
    library.touch(campaign.id)
    return campaign
