"""`export notes` has only what the players know, and `export book` has everything, linked."""

import io
import re
import zipfile

import pytest

from coreclue.campaigns.book_export import as_one_file, as_vault
from coreclue.campaigns.exports import case_notes
from tests.book.playing import next_case, table

SECRETS = ("Ezra", "sank the barge", "train fare", "Nora Tully", "is bribed", "at midnight")


@pytest.fixture(scope="module")
def game():
    game = table()
    game.do("reveal", entry="Ezra Vane", as_="the lame man")
    game.do("reveal", entry="Nora Tully", to="Ada")
    game.do("jot", text="A train fare for Nora Tully.")
    game.do(
        "add_entry", kind="group", name="../A|B [[x]]: #1?", notes="Ezra Vane is bribed. <b>[[Not a link]]"
    )
    for name in ("CON", "People", "A B x 1"):
        game.do("add_entry", kind="thing", name=name)
    game.do("set_event", text="It sinks at midnight.")
    game.do("set_event", text="A bell rings.", told=True)
    game.do("share", text="A lease.")
    game.do("connect", seat="Ben", from_="the lame man", to="A lease.", label="paid him?")
    game.do("connect", seat="Ada", from_="Nora Tully", to="A lease.")
    game.do("share_recap", text="You got wet.")
    next_case(game)
    return game


def test_the_case_notes_gain_only_what_the_players_know(game):
    notes = case_notes(game.table)
    assert all(words in notes for words in ("**the lame man**", "A bell rings.", "You got wet."))
    assert "the lame man → A lease.: paid him?" in notes
    assert [secret for secret in SECRETS if secret in notes] == []
    assert [secret for secret in SECRETS if secret in case_notes(game.table, "Ada")] == ["Nora Tully"]


def test_the_book_has_every_secret_and_each_link_leads_to_a_heading(game):
    book = as_one_file(game.table.state)
    assert [
        words
        for words in (*SECRETS, "the lame man", "Ida Pike", "paid him?", "You got wet.")
        if words not in book
    ] == []
    links, headings = re.findall(r"(?<!\\)\[\[#(.*?)\|", book), re.findall(r"(?m)^### (.*)", book)
    assert {"Ezra Vane", "Nora Tully", "The Lock-Keeper"} <= set(links) <= set(headings)
    assert (len(set(headings)), "<b>" in book, "[[Not" in book) == (len(headings), False, False)


def test_the_vault_has_a_safe_file_for_each_link(game):
    vault = zipfile.ZipFile(io.BytesIO(as_vault(game.table.state, game.log.image)))
    assert all(
        re.fullmatch(r"(\w+/)?\w[\w '-]*\.md", name) and "/CON." not in name for name in vault.namelist()
    )
    pages = [name.rpartition("/")[2].removesuffix(".md") for name in vault.namelist()]
    links = {
        link for name in vault.namelist() for link in re.findall(r"\[\[(.*?)\]\]", vault.read(name).decode())
    }
    assert links == set(pages) - {"The book"}
    assert len(pages) == len(set(pages))
