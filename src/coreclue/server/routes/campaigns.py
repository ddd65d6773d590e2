"""Loading a mystery: as a new campaign, as the next case, or as a newer version."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

import anyio
from litestar import post

from coreclue.campaigns import converting, uploads
from coreclue.campaigns.library import Campaign
from coreclue.campaigns.notes import NotesSource, readable
from coreclue.campaigns.notes_files import NotesFiles
from coreclue.campaigns.own_rulesets import OwnRulesets
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.names import find, shortened
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.load import declared_ruleset, load_mystery, own_declared_ruleset
from coreclue.server.requests import Asked, Caller, body, the_gm
from coreclue.server.routes.writing import CASE, notes_at
from coreclue.table import limits


class MysteryChoice(Value):
    """One of: a bundled mystery, one of hers, a path on her computer, an upload that is waiting, or small files."""

    bundled: str = ""
    mystery: str = ""
    path: str = ""
    upload: str = ""
    files: dict[str, bytes] = {}
    # Left out: the one that the mystery names, or else the one in play now.
    ruleset: str = ""
    bring_party: bool = False
    # For a newer version: the address of the notes that it replaces.
    of: str = CASE


class GmLink(TypedDict):
    link: str


class CampaignChoice(Value):
    id: str


def gm_link(campaign: Campaign) -> str:
    return f"/gm/{campaign.id}#{campaign.seats.gm_key}"


def bundled_ruleset(name: str) -> Ruleset | None:
    """Never a file: a name from a request must not reach the disk."""
    if name and not find(name, bundled_rulesets()):
        raise BadInput(f'No bundled ruleset is called "{shortened(name)}".')
    return load_ruleset(name) if name else None


async def at_home(request: Asked) -> Caller:
    """On her own computer every campaign is hers. On a host her key opens one table."""
    caller = await the_gm(request)
    if caller.open_tables.library.hosted:
        raise Refusal("forbidden", "Only the host can make or open another table.")
    return caller


@contextmanager
def _chosen(caller: Caller, choice: MysteryChoice) -> Iterator[NotesSource]:
    """The notes that she chose: a path on her own computer, and files on a host. It may be slow."""
    library = caller.open_tables.library
    if choice.mystery:
        yield NotesFiles(caller.campaign.mysteries, caller.campaign.mysteries.get(choice.mystery))
    elif choice.upload:
        with library.taking(caller.campaign.id, choice.upload) as notes:
            yield notes
    elif choice.path:
        if library.hosted:
            raise Refusal("forbidden", "A host does not read paths. Upload the files instead.")
        yield converting.convert_once(typed_path(choice.path), library.notes_folder)[0]
    else:
        files = uploads.bundled(choice.bundled) if choice.bundled else converting.as_markdown(choice.files)
        yield files if library.hosted else library.keep(files)


def typed_path(typed: str) -> Path:
    try:
        # "Copy as path" on Windows adds the quotes.
        return Path(typed.strip().strip('"')).expanduser().resolve()
    except (OSError, ValueError, RuntimeError):
        raise BadInput(f'"{typed}" is not the path of a file or folder.') from None


def _rules_for(caller: Caller, notes: NotesSource, chosen: str) -> Ruleset:
    """Her own version of a game stands in for the bundled one that a mystery names."""
    now = caller.campaign.table.state.ruleset
    own = OwnRulesets(caller.open_tables.library, caller.campaign.id)
    with readable(notes) as path:
        named, named_own = declared_ruleset(path), own_declared_ruleset(path, own.names())
    if not chosen and named_own:
        return now if named_own == now.name else own.load(named_own) or now
    if chosen or not named:
        return own.load(chosen) or bundled_ruleset(chosen) or now
    wanted, hers = load_ruleset(named), not find(now.name, bundled_rulesets())
    return now if wanted.name == now.name or (hers and wanted.game == now.game) else wanted


@post("/campaigns", request_max_body_size=limits.UPLOAD)
async def new_campaign(request: Asked) -> GmLink:
    caller = await at_home(request)
    choice, library, state = (
        await body(request, MysteryChoice),
        caller.open_tables.library,
        caller.campaign.table.state,
    )

    def create() -> Campaign:
        with _chosen(caller, choice) as notes:
            ruleset = _rules_for(caller, notes, choice.ruleset)
            return library.create(notes, ruleset, earlier=state if choice.bring_party else None)

    return {"link": gm_link(caller.open_tables.add(await anyio.to_thread.run_sync(create)).campaign)}


@post("/campaigns/open")
async def open_campaign(request: Asked) -> GmLink:
    open_tables = (await at_home(request)).open_tables
    campaign = (await open_tables.open((await body(request, CampaignChoice)).id, key=None)).campaign
    await anyio.to_thread.run_sync(open_tables.library.touch, campaign.id)
    return {"link": gm_link(campaign)}


@post("/case", request_max_body_size=limits.UPLOAD)
async def next_case(request: Asked) -> None:
    caller = await the_gm(request)
    choice, campaign = await body(request, MysteryChoice), caller.campaign

    def load() -> None:
        with _chosen(caller, choice) as notes:
            loaded = campaign.read_case(notes)
            anyio.from_thread.run(caller.live.change, lambda: campaign.next_case(notes, loaded))

    await anyio.to_thread.run_sync(load)


@post("/afresh", request_max_body_size=limits.UPLOAD)
async def start_afresh(request: Asked) -> None:
    """On a host she has one table, so this stands in for a new campaign."""
    caller = await the_gm(request)
    choice, campaign = await body(request, MysteryChoice), caller.campaign

    def load() -> None:
        with _chosen(caller, choice) as notes:
            ruleset = _rules_for(caller, notes, choice.ruleset)
            with readable(notes) as path:
                loaded = load_mystery(path, ruleset)
            anyio.from_thread.run(
                caller.live.change, lambda: campaign.start_afresh(notes, loaded, ruleset, choice.bring_party)
            )

    await anyio.to_thread.run_sync(load)


@post("/mysteries", request_max_body_size=limits.UPLOAD)
async def add_mystery(request: Asked) -> None:
    """Lists a mystery without playing it."""
    caller = await the_gm(request)
    choice, campaign = await body(request, MysteryChoice), caller.campaign

    def add() -> None:
        with _chosen(caller, choice) as notes:
            if not isinstance(notes, NotesFiles):
                with readable(notes) as path:
                    loaded = load_mystery(path, _rules_for(caller, path, ""))
                campaign.mysteries.add(notes, loaded.mystery.title)

    await anyio.to_thread.run_sync(add)


@post("/notes", request_max_body_size=limits.UPLOAD)
async def newer_notes(request: Asked) -> None:
    """Takes a newer version of some notes, or joins the case to its notes again. What was found is kept."""
    caller = await the_gm(request)
    choice, campaign = await body(request, MysteryChoice), caller.campaign
    notes, state = await caller.live.read(lambda: (campaign.notes, campaign.table.state))
    listed = None if choice.of == CASE else await notes_at(caller, choice.of)

    def replace() -> None:
        with _chosen(caller, choice) as sent:
            if listed is None:
                notes.change_to(sent, state)
            elif isinstance(sent, NotesFiles):
                raise BadInput("A newer version comes from a file. Choose one.")
            else:
                listed.replace(sent, state.ruleset)

    await anyio.to_thread.run_sync(replace)
    await caller.live.reload_notes(asked=True)


@post("/notes/recover")
async def recover_notes(request: Asked) -> None:
    """Carries on with the notes that are in play, when their files are gone for good."""
    caller = await the_gm(request)
    notes, table = await caller.live.read(lambda: (caller.campaign.notes, caller.campaign.table))
    await anyio.to_thread.run_sync(notes.recover, table)
    await caller.live.reload_notes(asked=True)


ROUTES = [new_campaign, open_campaign, next_case, start_afresh, add_mystery, newer_notes, recover_notes]
