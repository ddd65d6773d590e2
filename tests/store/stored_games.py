"""Plays the games kept in fixtures/format-1, leaving a prompt of every kind open.

`python -m tests.store.stored_games NAME [GAME...]` adds a new store there, with an archive of each game. A released one is never written again.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from coreclue.campaigns import journals
from coreclue.campaigns.archive import write_archive
from coreclue.campaigns.library import Library
from coreclue.content.mysteries import FIRST_MYSTERIES
from coreclue.content.rulesets import load_ruleset
from coreclue.views.corkboard import past_board_view
from coreclue.views.gm import gm_view
from coreclue.views.known import known_entries
from coreclue.views.player import player_view
from coreclue.views.viewers import Gm, Player
from tests.sitting import FIXTURES

STORES = FIXTURES / "format-1"
JOURNAL = "I do not trust Finch."
IMOGEN, TOMASZ, NOOR, WREN, FINCH = (
    "Imogen Vale",
    "Tomasz Reyl",
    "Noor Haddad",
    "Wren Okafor",
    "Alasdair Finch",
)
MAUD, ABEL, KIT, IVO, NORA = (
    "Dr Maud Ferris",
    "Sergeant Abel Stroud",
    "Kit Marchbanks",
    "The Reverend Ivo Penhale",
    "Nora Quade",
)


def standard(do, state):
    do("enter_scene", scene="The Mortuary")
    do("give_clue", who=IMOGEN, clue="brine", id="kept")
    do("give_clue", who=IMOGEN, clue=next(clue.id for clue in state().mystery.clues if clue.delay))
    do("share", clue="brine", text="She drowned in brine.")
    do("share", handout="the letter on the pad", to=NOOR)
    do("write_note", IMOGEN, who=IMOGEN, text="Où est le sel?", on="item-all-1")
    do("enter_scene", scene="The Chip Shop", improvise=True, alongside=True)
    for _ in range(12):
        do("pass_time", minutes=5)
    do("end_session")
    do("add_foe", name="Mine Guard", count=2)
    do("start_fight")
    do("attack", who="Mine Guard 1", target=WREN, spend=3, dice=[3, 6])
    do("damage", who=WREN, points=6)
    do("adjust", who=FINCH, ability="Stability", by=-15)
    do("spend", who=FINCH, ability="Reassurance", points=1)
    do("test", who=IMOGEN, ability="Athletics", difficulty=5)
    do("stability_test", who=NOOR, loss=3)
    do("attack", who=TOMASZ, target="Mine Guard 2", weapon="baton")
    do("contest", between=["Mine Guard 2", NOOR], ability="Athletics")
    do("test", NOOR, who=NOOR, ability="Mechanics", spend=1, assist={WREN: 2})
    do("test", NOOR, who=NOOR, ability="Infiltration", spend=1, piggyback=[TOMASZ])
    do("test", TOMASZ, who=TOMASZ, ability="Driving", spend=2, dice=[3])
    do("spend", who=IMOGEN, ability="Chemistry", points=1)
    do("undo")


def quickshock(do, state):
    do("set_switch", switch="forgiving", value=True)
    do(
        "quick_fight",
        foe="Glass Espaliers",
        objective="overrun",
        spends={ABEL: 4, KIT: 0},
        waive=[MAUD, IVO],
        dice=[6, 3],
    )
    for who, card in (
        (MAUD, "Edgy"),
        (MAUD, "Wind Blast"),
        (IVO, "Shot"),
        (IVO, "Jarred"),
        (KIT, "Neural Hemorrhage"),
    ):
        do("give_card", who=who, card=card)
    do("give_clue", who=MAUD, text="A lead", core=True)
    do("pass_time", minutes=30)
    do("give_card", who=ABEL, card="Ghost Fire")
    do("give_card", who=IVO, card="Deadly Venom")
    do("hazard", who=KIT, hazard="Falling Panes", force=True)
    do("quick_fight", foe="Brute", objective="escape", who=[MAUD, ABEL])
    do("answer", who=ABEL, prompt=list(state().prompts)[-1], spend=1, dice=[4])


def one_2_one(do, state):
    do("enter_scene", scene="Pier Nine")
    for card in ("Wrenched Back", "Born Lucky", "Good Citizen", "Evicted"):
        do("give_card", who=NORA, card=card)
    do("end_case")
    do("challenge", who=NORA, written="The Burnt Stair", ask=True)
    do("answer", NORA, who=NORA, roll=True, dice=[3])


def time_travel(do, state):
    abilities = {"Health": 7, "Chronal Stability": 5, "Athletics": 8, "Timecraft": 1}
    do("add_character", name="Zed", abilities=abilities, templates=["Field Agent"], built=True, group=4)
    do("set_ability", ability="Tinkering", rename="Bodging")
    do("paradox_test", who="Zed", incident="Lesser Paradox", spend=0, dice=[1])
    do("stitch", who=NOOR, use="award")
    do("test", who=WREN, ability="Athletics", task="Dig out the vault", spend=0, dice=[4])
    do("add_foe", name="Warden", abilities={"Health": 9, "Shooting": 6}, pattern=[2, 3])
    do("toll_test", who=IMOGEN, ability="Athletics", dice=[4])
    do("attack", who="Warden", target="Zed", weapon="PaciFist", dice=[6])
    do("showdown", ability="Athletics", who=[TOMASZ, NOOR])
    do("answer", TOMASZ, who=TOMASZ, spend=2)


def space_opera(do, state):
    do(
        "add_character",
        name="Zed",
        abilities={"Health": 6, "Shooting": 5},
        weapons={"Old Betsy": 1},
        weapon_abilities={"Old Betsy": "Shooting"},
        armor_against={"bullet": 2},
    )
    do("roll_call", here=["Zed", NOOR])
    do("enter_scene", scene="The airlock", improvise=True)
    do("add_foe", name="Dog")
    do("edit_character", who="Dog", hidden=False)
    do("enter_scene", scene="The hold", improvise=True)
    do("test", who="Zed", ability="Athletics", lucky=True, ask=True)
    do("hazard", who=NOOR, hazard="Extreme Electric Shock", unavoidable=True, ask=True)


def spy(do, state):
    do("add_character", name="Zed", abilities={"Health": 6, "Disguise": 8, "Stability": 6}, drive="Revenge")
    do("write_card", title="Burned", deck="stress", text="-1 to Disguise tests.")
    do("give_card", who=NOOR, card="Burned")
    do("add_item", who=NOOR, name="on the roofs", ability="Athletics", count=3)
    do("give_card", who="Zed", card="Old Hand at Tailing")
    do("test", who="Zed", ability="Disguise", difficulty=6, spend=0, dice=[1], ask=True)
    do("call_drive", who="Zed")
    do("chase", runners=[NOOR], pursuers=[WREN], ability="Athletics")
    do("answer", NOOR, who=NOOR, spend=1, draw={"on the roofs": 2}, dice=[4])


def mythos(do, state):
    """The book, the corkboard, the wall, counters and lists. It yields where the next case begins."""
    do("set_date", date="1934-11-05", time="20:00")
    do("enter_scene", scene="The Mortuary")
    do("give_clue", who=IMOGEN, clue="brine")
    do("share", clue="brine", text="She drowned in brine.")
    do("add_entry", kind="person", name="Silas Crow", description="He limps.", notes="He did it.")
    do("reveal", entry="Silas Crow", **{"as": "the lame man"})
    do("reveal", entry="Gideon Pell", to=NOOR)
    do("connect", IMOGEN, label="saw it?", **{"from": "item-all-1", "to": "the lame man"})
    do("move_on_board", IMOGEN, card="item-all-1", x=300, y=200)
    do("group_on_board", cards=["item-all-1", "the lame man"], group="The drowning")
    do("jot", text="Crow has the ledger.")
    do("set_event", text="A shot is heard", date="1934-11-04", told=True)
    do("whisper", IMOGEN, who=IMOGEN, text="I pocket the key.")
    do("end_session")
    do("share_recap", text="So far, so wet.")
    do("end_case")
    yield
    do("enter_scene", scene="The Tram Depot", improvise=True)
    do("edit_scene", scene="The Tram Depot", notes="Wet slates.")
    do("reveal", entry="Silas Crow")
    do("put_up", text="Fog rolls in.")
    do("set_counter", counter="Tide", to=2, most=6, secret=True)
    do("edit_list", who=IMOGEN, list="Pillars of Sanity", entry="The law")
    do("add_item", who=IMOGEN, name="Lantern", count=2, notes="Brass")
    do("write_hazard", name="Rotten Floor", ability="Athletics", damage=-1)


def occult(do, state):
    """A roll kept for someone who is away, a death for the recap, and a person invented in a scene."""
    do("enter_scene", scene="The Mortuary")
    do("add_entry", kind="person", name="Silas Crow", scene="The Mortuary")
    do("stability_test", who=NOOR, loss=3, ask=True)
    do("attend", who=NOOR, away=True)
    do("set_condition", who=WREN, condition="dead")


def carried_on(do, state):
    """The lone detective, who has come from another campaign with her Sources."""
    do("enter_scene", scene="Pier Nine")


GAMES = {
    "occult": occult,
    "one-2-one+": carried_on,
    "mythos": mythos,
    "spy": spy,
    "space-opera": space_opera,
    "standard": standard,
    "quickshock": quickshock,
    "one-2-one": one_2_one,
    "time-travel": time_travel,
}


def facts(campaign):
    """What a release promises to show for a stored game."""
    table = campaign.table
    view, first = gm_view(table), table.state.party[0]
    return {
        "title": view.notes.title,
        "characters": view.characters,
        "waiting": [[prompt.who, prompt.kind] for prompt in view.prompts],
        "found": [found.clue.text for found in view.case.found.values()],
        "board": [[item.text, item.to, [note.text for note in item.notes]] for item in view.board.items],
        "clock": view.clock,
        "log": [line.text for line in view.log],
        "players_log": player_view(table, first.id).log,
        "whos_who": [each.name for each in known_entries(table.state, Player(first.id))],
        "strings": [
            [each.label for each in past_board_view(table.state, Gm(), number + 1).corkboard.strings]
            for number in range(len(table.state.past))
        ],
        "kept": {each.sheet.name: list(each.deferred.values()) for each in view.party if each.deferred},
        "fates": [[each.name, each.label] for each in table.state.case.fates],
        "brought": [each.sheet.name for each in table.state.brought_sources],
        "jottings": [each.text for each in table.state.desk.jottings.values()],
    }


def play(library, name):
    """`name` is a ruleset's. With a "+" after it, the party is carried over from another campaign."""
    ruleset = load_ruleset(name.removesuffix("+"))
    mystery, earlier = FIRST_MYSTERIES[ruleset.game], None
    if name.endswith("+"):
        with tempfile.TemporaryDirectory() as folder, closing(Library(Path(folder))) as other:
            earlier = other.create(other.copy_of_bundled(mystery), ruleset).table.state
    campaign = library.create(library.copy_of_bundled(mystery), ruleset, earlier=earlier)
    table = campaign.table

    def do(do, seat=None, **fields):
        by = next((each.id for each in table.state.party if each.name == seat), "gm")
        reply = table.do(by, {"do": do} | fields)
        assert reply["ok"], (do, fields, reply["message"])

    for _ in GAMES[name](do, lambda: table.state) or ():
        table.open_case(table.state.mystery, {})
    first = table.state.party[0]
    keys = {"gm": campaign.seats.gm_key, first.id: campaign.seats.take(first.id, first.name)}
    journals.write(library.database, campaign.id, first.id, journals.Page(1, JOURNAL))
    return campaign.id, {"keys": keys, "facts": facts(campaign), "journals": {first.id: JOURNAL}}


if __name__ == "__main__":
    store = STORES / f"{sys.argv[1]}.sqlite"
    with tempfile.TemporaryDirectory() as folder:
        with closing(Library(Path(folder))) as library:
            promised = dict(play(library, name) for name in sys.argv[2:] or GAMES)
            for id in promised:
                (STORES / f"{sys.argv[1]}-{id}.zip").write_bytes(write_archive(library.database, id))
        with closing(sqlite3.connect(Path(folder) / "coreclue.sqlite", isolation_level=None)) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("UPDATE sources SET path = 'notes-that-are-gone.md'")
            connection.execute("UPDATE settings SET value = replace(value, ?, 'gone')", [folder])
            connection.execute("VACUUM INTO ?", [str(store)])
    store.with_suffix(".json").write_text(
        json.dumps(promised, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )
