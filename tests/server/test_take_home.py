"""A player's journal, their private word with the GM, and their dossier."""

import io
import zipfile
from contextlib import closing

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from coreclue.campaigns import dossier as dossiers
from coreclue.campaigns import exports, journals, managing
from coreclue.campaigns.dossier import dossier
from coreclue.campaigns.library import Library
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.errors import BadInput
from coreclue.mystery.load import load_mystery
from coreclue.table.pictures import set_portrait, show_picture
from tests.hosting import coreclue
from tests.server.serving import IMOGEN, TOMASZ
from tests.sitting import Sitting

SECRET = "I think Tomasz did it \x00 😱"


def test_a_journal_is_its_players_alone_and_is_no_action(serve, place):
    table = serve(place).table()
    imogen, tomasz = table.sit(IMOGEN), table.sit(TOMASZ)
    before = table.view()
    for session, text in [(1, "I th"), (2, "Gone"), (1, SECRET), (2, " ")]:
        table.ask("/screen/journal", {"session": session, "text": text}, imogen).raise_for_status()
    refused = table.ask("/screen/journal", {"session": 1, "text": "x" * 40_001}, imogen).json()
    assert "A page holds 40,000 letters" in refused["message"]
    assert table.ask("/screen/journal", key=imogen).json()["pages"] == {"1": SECRET}
    assert table.view() == before

    assert b"Tomasz did it" in table.ask("/screen/dossier", key=imogen).content
    out = [table.ask(path, key=tomasz).content for path in ("/screen/journal", "/screen/dossier")]
    for kind in exports.KINDS:
        saved = table.ask(f"/screen/export/{kind}" + f"?for={IMOGEN}" * (kind in ("notes", "dossier")))
        out.append(content := saved.raise_for_status().content)
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as packed:
                out += map(packed.read, packed.namelist())
    assert not any(b"Tomasz did it" in each for each in out)


def test_a_journal_follows_only_the_holder_of_a_dead_or_undone_seat(serve, place):
    table = serve(place).table()
    imogen, tomasz = table.sit(IMOGEN), table.sit(TOMASZ)
    table.ask("/screen/journal", {"session": 1, "text": SECRET}, imogen).raise_for_status()

    def take(name, former_key):
        claim = {"character": name, "ticket": name, "former_key": former_key}
        key = table.ask("/screen/seats/take", claim, table.join).json()["key"]
        return key, table.ask("/screen/journal", key=key).json()["pages"]

    def build(name, former_key):
        table.ask("/screen/builder", {"name": name, "bought": {"Law": 1}}, table.join).raise_for_status()
        return take(name, former_key)

    assert build("While she lives", imogen)[1] == {}
    table.do("damage", who=IMOGEN, points=30)
    for name, key in [("Another player", tomasz), ("No key", ""), ("The GM", table.links["gm_key"])]:
        assert build(name, key)[1] == {}
    ada, pages = build("Ada", imogen)
    assert pages == {"1": SECRET}
    table.ask("/screen/journal", {"session": 1, "text": "Newer"}, ada).raise_for_status()
    assert take("Ada", imogen) == (ada, {"1": "Newer"})
    table.do("undo")
    assert build("A stranger", "")[1] == {}
    assert build("Ada", ada)[1] == {"1": "Newer"}


def test_a_journal_follows_its_investigator_and_the_command_line_leaves_it_out(tmp_path):
    with closing(Library(tmp_path)) as library:
        notes, database = library.copy_of_bundled("the-salt-ledger"), library.database
        campaign = library.create(notes, None)
        first = campaign.table.state.party[0]
        journals.write(database, campaign.id, first.id, journals.Page(1, SECRET))
        campaign.start_afresh(notes, load_mystery(notes, rules := load_ruleset("occult")), rules, True)
        seat = campaign.table.state.party[0].id
        assert seat != first.id
        for id in (campaign.id, managing.copy(database, campaign.id)):
            assert journals.read(database, id, seat) == {1: SECRET}
        with pytest.raises(BadInput, match=f"--for: {first.name}"):
            exports.export(exports.Stored(database, campaign.id, campaign.table), "dossier")
    saved = coreclue("export", "dossier", "--for", first.name.lower(), "--data", tmp_path, "-o", "-").stdout
    assert f"<h1>{first.name}</h1>".encode() in saved
    assert b"Tomasz did it" not in saved


def test_a_private_word_reaches_one_other_and_undo_leaves_it(game):
    game.add("Ada")
    game.add("Ben")
    game.do("set_condition", who="Ada", condition="dead")
    bens = game.sent("Ben")
    game.do("whisper", "Ada", who="Ada", text="I took the key.")
    game.do("whisper", who="Ada", text="Nobody saw.")
    assert game.sent("Ben") == bens
    game.do("undo")
    assert game.conditions("Ada") == set()
    for words in (game.view("Ada")["words"], game.view()["party"][0]["words"]):
        assert [(each["from_gm"], each["text"]) for each in words] == [
            (False, "I took the key."),
            (True, "Nobody saw."),
        ]
    assert game.view("Ada")["log"][0] == "The GM, to you alone: Nobody saw."
    assert "only for them" in game.refused("whisper", "Ben", who="Ada", text="Hello")
    assert game.refused("whisper", "Ben", who="Ben", text=" ")


def png(colour):
    Image.new("RGB", (2000, 900), colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def page_of(game, name, journal=None):
    return BeautifulSoup(
        dossier(game.table.state, game.seat(name), journal or {}, game.log.image), "html.parser"
    )


def test_a_dossier_needs_nothing_else_and_all_text_stays_text(game):
    def typed(where):
        return f'{where}"><script>${{1}}</style></svg>'

    name = typed("Ada")
    game.do("add_character", name=name, abilities={typed("skill"): 2, "Health": 3}, description=typed("look"))
    set_portrait(game.table, "gm", name, png("red"))
    show_picture(game.table, png("blue"), typed("title"), "")
    game.do("add_item", who=name, name=typed("item"), notes=typed("label"))
    game.do("share", text=typed("clue"))
    game.do("add_entry", kind="person", name=typed("Nora"), description=typed("tired"), notes="A secret")
    game.do("reveal", entry=typed("Nora"))
    game.do("write_note", name, who=name, text=typed("theory"))
    game.do("connect", name, from_=typed("Nora"), to=typed("clue"), label=typed("string"))
    game.do("group_on_board", cards=[typed("clue")], group=typed("group"))
    game.do("reword", text=typed("heading"))
    game.do("share_recap", text=typed("recap"), session=1)
    game.table.open_case(game.table.state.mystery, {})
    page = page_of(game, name, {1: typed("journal")})
    places = "Ada skill look title item label clue Nora tired theory string group heading recap journal"
    assert [where for where in places.split() if typed(where) not in page.get_text()] == []
    assert page.find_all(["script", "link", "iframe"]) == []
    addresses = [tag[key] for tag in page.find_all() for key in ("src", "href") if tag.has_attr(key)]
    assert {address.split(";")[0] for address in addresses if address[0] != "#"} == {"data:image/png"}
    assert (len(page.select("img")), len(page.select("svg image")), len(page.select(".cork > .string"))) == (
        2,
        1,
        1,
    )
    assert "A secret" not in str(page)


def test_pictures_that_are_left_out_are_counted(game, monkeypatch):
    game.add("Ada")
    set_portrait(game.table, "gm", "Ada", b"not a picture")
    show_picture(game.table, png("blue"), "A map", "")
    assert "unreadable: 1." in page_of(game, "Ada").get_text()
    monkeypatch.setattr(dossiers, "MOST_PICTURES", 0)
    assert "unreadable: 2." in page_of(game, "Ada").get_text()


@pytest.mark.parametrize("ruleset", bundled_rulesets())
def test_every_game_has_a_dossier_before_anything_has_happened(ruleset):
    game = Sitting(ruleset)
    game.add("Ada", Athletics=2, Law=1)
    words = " ".join(page_of(game, "Ada").get_text().split())
    assert ("Athletics 2 dice" if ruleset == "one-2-one" else "Athletics 2 of 2") in words
    assert "None" not in words and "Nothing is pinned up yet" in words
