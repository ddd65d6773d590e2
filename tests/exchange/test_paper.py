"""The PDFs, read back as a reader would see them."""

import re
import sys
import zlib
from functools import partial

import pytest

from coreclue.content.mysteries import FIRST_MYSTERIES, bundled_mysteries
from coreclue.content.rulesets import load_ruleset
from coreclue.exchange.paper import KINDS, render
from coreclue.model.character import Character, Effect
from coreclue.model.deck import SECTIONS, Deck
from coreclue.model.effect import Action, Card, Rule, Trigger
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Block, Clue, Handout, Mystery, Scene, Span
from coreclue.model.state import Case, State
from coreclue.model.value import Document
from coreclue.rules.effects.text import hazard_text
from tests.sitting import Sitting

typst = pytest.importorskip("typst")

HOSTILE = '#panic("x") $a$ \\ *b* <c> @d // e ] `f` _g_'


def bundled(game):
    return Sitting(game, bundled_mysteries()[FIRST_MYSTERIES[game]].read_text("utf-8")).table.state


def game(rules="standard", party=(), **mystery):
    case = Case("case-1", Document(Mystery(**{"title": "A Case"} | mystery)))
    return State(Document(load_ruleset(rules)), case, {character.id: character for character in party})


def person(name, **fields):
    return Character(**{"id": name, "name": name, "ratings": {"Law": 2, "Health": 8}} | fields)


def deck(*cards):
    return Deck({f"{card.deck}: {card.title}": card for card in cards})


def saying(words, players=1):
    """A game with these words wherever a user can put any."""
    return game(
        party=[person(words, id=str(n), description=words, drive=words) for n in range(players)],
        title=words,
        scenes=(Scene("s", words, notes=(Block("paragraph", (Span(words),)),)),),
        clues=(Clue("c", "s", words, abilities=("Law",)),),
        handouts=(Handout("h", "s", words, words),),
        deck=deck(*(Card(f"{words}{n}", "injury", story=words, tags=(words,)) for n in range(9))),
    )


def pdf(kind, state, size="a4", pictures=None):
    return render(kind, state, size, (pictures or {}).get).pdf


def pages(document):
    """Each page's text without its spaces, found through the fonts' own maps back to Unicode."""
    objects = dict(re.findall(rb"(\d+) 0 obj(.*?)endobj", document, re.S))

    def linked(body, key):
        return objects[re.search(rb"/%b\s*(\d+) 0 R" % key, body)[1]]

    def stream(body):
        return zlib.decompressobj().decompress(body.partition(b"stream\n")[2])

    def letters(font):
        pairs = re.findall(
            rb"<(\w{4})> <(\w+)>", stream(linked(font, b"ToUnicode")).partition(b"endcodespacerange")[2]
        )
        return {
            bytes.fromhex(code.decode()): bytes.fromhex(to.decode()).decode("utf-16-be") for code, to in pairs
        }

    def read(page):
        resources = linked(page, b"Resources") if re.search(rb"/Resources\s*\d", page) else page
        text, font = "", {}
        for name, string, hexed in re.findall(
            rb"/(f\d+) [\d.]+ Tf|\(((?:\\.|[^\\)])*)\)|<([0-9A-F]+)>", stream(linked(page, b"Contents")), re.S
        ):
            if name:
                font = letters(linked(resources, name))
            codes = re.sub(rb"\\([()])", rb"\1", string).decode("unicode_escape").encode(
                "latin-1"
            ) or bytes.fromhex(hexed.decode())
            text += "".join(font.get(codes[n : n + 2], "") for n in range(0, len(codes), 2))
        return squashed(text)

    return [read(body) for body in objects.values() if re.search(rb"/Type\s*/Page\b", body)]


def squashed(text):
    return re.sub(r"[\s\u200b]", "", text)


def says(document, *phrases):
    text = "".join(pages(document))
    return all(squashed(phrase) in text for phrase in phrases)


def blank(folder, document, x, y, width, height):
    """Whether this part of the first A4 page, in millimetres, has no ink on it."""
    (folder / "page.pdf").write_bytes(document)
    page = f"#set page(width: {width}mm, height: {height}mm, margin: 0mm)\n"
    crop = f'#place(dx: -{x}mm, dy: -{y}mm, box(width: 210mm, height: 297mm, image("page.pdf")))'
    shown, empty = (
        typst.compile(s.encode(), root=str(folder), format="png", ppi=50) for s in (page + crop, page)
    )
    return shown == empty


def png():
    return typst.compile(b"#set page(width: 30pt, height: 20pt, fill: red)", format="png")


@pytest.mark.parametrize(("size", "width"), [("a4", b"595"), ("letter", b"612")])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_a_tagged_pdf_of_the_size_asked_for(kind, size, width):
    document = pdf(kind, bundled("quickshock"), size)
    assert b"/StructTreeRoot" in document
    assert set(re.findall(rb"/MediaBox\s*\[0 0 (\d+)", document)) == {width}


@pytest.mark.parametrize("words", [HOSTILE, "Ελένη Жукова"])
@pytest.mark.parametrize("kind", KINDS)
def test_users_text_prints_as_it_was_typed(kind, words):
    assert says(pdf(kind, saying(words)), words)


@pytest.mark.parametrize("words", ["W" * 21, "W" * 200, "Montmorency " * 60])
@pytest.mark.parametrize("kind", KINDS)
def test_long_names_and_seven_players_stay_out_of_the_margins(kind, words, tmp_path):
    document = pdf(kind, saying(words, players=7))
    assert not blank(tmp_path, document, 20, 20, 170, 100)
    assert blank(tmp_path, document, 198, 22, 12, 78)


def test_a_wordy_card_keeps_all_its_words_inside_its_edge(tmp_path):
    document = pdf("cards", game(deck=deck(Card("Long", "shock", story="It goes on. " * 200 + "Finis."))))
    assert says(document, "Finis.")
    assert blank(tmp_path, document, 14, 103, 55, 100)


def test_a_sheet_is_one_page_however_much_is_on_it():
    crowded = person("Ada", ratings={f"Skill {n}": 3 for n in range(70)}, description="Tall. " * 300)
    first, second = pages(pdf("sheets", game(party=[crowded, person("Bo")])))
    assert "Skill69" in first
    assert "Bo" in second


def test_sheets_leave_out_the_gms_notes_and_foes():
    party = [person("Ada", description="Tall", notes="a werewolf"), person("Lurker", foe=True)]
    (page,) = pages(pdf("sheets", game(party=party)))
    assert "Tall" in page
    assert "werewolf" not in page


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [("standard", {"HITTHRESHOLD", "HURT"}), ("quickshock", {"PUSHES"}), ("one-2-one", {"PUSHES", "DICE"})],
)
def test_a_sheet_has_only_what_its_game_uses(rules, wanted):
    page = pages(pdf("sheets", bundled(rules)))[0]
    assert {word for word in ("HITTHRESHOLD", "HURT", "PUSHES", "DICE") if word in page} == wanted


def test_the_checklist_says_who_has_each_ability_that_a_clue_uses():
    clues = (Clue("a", "s", "x", abilities=("Law",), core=True), Clue("b", "s", "y", abilities=("Geology",)))
    document = pdf("matrix", game(party=[person("Ada")], scenes=(Scene("s", "Mill"),), clues=clues))
    assert says(document, "Law 1 1 Ada 2", "Geology 1 1 NOBODY")


def test_a_ninth_player_runs_on_to_another_page_of_the_matrix():
    assert "Player8" in pages(pdf("matrix", game(party=[person(f"Player{n}") for n in range(9)])))[1]


@pytest.mark.parametrize(
    ("rules", "phrases"),
    [
        ("standard", ["valve key +1", "The roof ticks."]),
        ("quickshock", ["Escape 3, Other 6, Kill 7", "Falling Panes Athletics, Difficulty 4"]),
        ("one-2-one", ["Hold 4–7", "+1 if she comes", "A gray sedan", "Mrs Pruitt (Source)"]),
    ],
)
def test_the_run_sheet_has_every_clue_and_what_stands_in_the_way(rules, phrases):
    state = bundled(rules)
    assert says(pdf("run-sheet", state), *phrases, *(clue.text for clue in state.mystery.clues))


def test_a_clue_that_is_marked_in_the_text_is_printed_once_even_after_a_move():
    notes = (
        Block("paragraph", (Span("Dust. "), Span("The will is forged.", clue="a"))),
        Block("row", cells=((Span("Desk"),), (Span("The ink is new.", clue="b"),))),
        Block("paragraph", (Span("Pell lies."),), box="sidebar"),
        Block("place", item="nothing"),
    )
    texts = {"a": "The will is forged.", "b": "The ink is new.", "c": "Nothing marks this."}
    clues = tuple(Clue(id, "s", text, abilities=("Law",)) for id, text in texts.items())
    state = game(scenes=(Scene("s", "Mill", notes=notes), Scene("t", "Weir")), clues=clues)
    document = pdf("run-sheet", state.but(case=state.case.but(moved={"b": "t"})))
    printed = "".join(pages(document))
    assert [printed.count(text.replace(" ", "")) for text in texts.values()] == [1, 1, 1]
    assert says(document, "1.1 The will is forged. 1.1 Law", "ONLY YOU Pell lies", "Its words are in scene 1")


def test_a_long_map_runs_on_to_a_second_page_with_each_scene_once():
    scenes = tuple(Scene(str(n), f"Room{n}x", leads_to=(str(n + 1),) * (n < 19)) for n in range(20))
    first, second, *_ = pages(pdf("run-sheet", game(scenes=scenes)))
    assert "Room19x" not in first
    assert re.findall(r"Room(\d+)x", first + second)[:20] == [str(n) for n in range(20)]


def test_a_clue_that_takes_two_abilities_is_flagged_when_the_party_has_one():
    clue = Clue("a", "s", "x", abilities=("Law", "Geology"), all_abilities=True)
    state = game(party=[person("Ada")], scenes=(Scene("s", "Mill"),), clues=(clue,))
    assert says(pdf("run-sheet", state), "Law and Geology NOBODY HAS IT")


def test_a_handout_shows_its_words_and_nothing_else():
    handout = Handout("h", "s", "The forgery", "Dear Sir", file="killer.md")
    document = pdf("handouts", game(title="Pell Did It", scenes=(Scene("s", "Ambush"),), handouts=(handout,)))
    assert pages(document) == ["DearSir"]
    assert not re.search(rb"forgery|killer|Pell|Ambush", document)


@pytest.mark.parametrize("spoil", [lambda p: None, lambda p: b"junk", lambda p: p[:20], lambda p: p[:-40]])
def test_a_bad_picture_does_not_lose_the_other_handouts(spoil):
    handouts = (Handout("a", "", "A", "First", "bad", "case.md", 7), Handout("b", "", "B", "Second", "good"))
    pictures = {"bad": spoil(png()), "good": png()}
    _, document, (warning,) = render("handouts", game(handouts=handouts), "a4", pictures.get)
    assert warning.startswith("case.md:7: this picture is damaged")
    assert pages(document) == ["Thispicturecouldnotbeprinted.First", "Second"]
    assert re.search(rb"/Subtype\s*/Image", document)


def test_letters_that_no_font_has_are_named_in_a_warning(monkeypatch):
    monkeypatch.setattr(typst, "compile", partial(typst.compile, ignore_system_fonts=True))
    assert render("sheets", saying("Ελένη “Жукова” −1"), "a4", {}.get).warnings == []
    (warning,) = render("sheets", saying("Ελένη 山田"), "a4", {}.get).warnings
    assert "has 山 田, so" in warning


def test_an_imported_foe_is_on_the_run_sheet_with_all_that_its_sheet_says():
    tactics = {"pattern": (2, 0), "attack_bonus": 1, "attacks": 2, "alertness": 2, "stealth": -1}
    foes = [person(f"Ghoul {n}", foe=True, specialities={"Law": ("Tort",)}, **tactics) for n in (1, 2)]
    document = pdf("run-sheet", game(party=foes, scenes=(Scene("s", "Mill"),)))
    assert says(
        document, "Law 2 (Tort)", "2 a round", "bonus +1", "pattern +2/+0", "Alertness +2", "Stealth −1"
    )
    assert not says(document, "Ghoul 2")


def test_a_sheet_has_the_drive_templates_and_specialities():
    ada = person("Ada", drive="Duty", templates=("Priest",), specialities={"Law": ("Tort", "Canon")})
    assert says(pdf("sheets", game(party=[ada])), "DRIVE Duty", "PRIEST", "Law Tort, Canon")


def test_a_card_of_any_deck_prints():
    kinds = list(SECTIONS.values())
    document = pdf("cards", game(deck=deck(*(Card("Odd", kind, story="Yes.") for kind in kinds))))
    assert says(document, *(f"{kind.upper()} Odd" for kind in kinds))


def test_a_hazard_that_deals_no_card_says_what_it_does():
    danger = next(each for each in load_ruleset().deck.hazards.values() if each.do)
    state = game(scenes=(Scene("s", "Mill", notes=(Block("paragraph", (Span("x", hazard=danger.name),)),)),))
    document = pdf("run-sheet", state)
    assert says(document, hazard_text(danger))
    assert not says(document, "Minor:")


def test_cards_in_hand_bring_those_they_trade_for_and_no_others():
    held = Card("Odd", "injury", (Rule(on=Trigger(at="scenario end"), do=(Action(trade=("Nicked",)),)),))
    (page,) = pages(pdf("cards", game("quickshock", [person("Ada", effects=(Effect("card", card=held),))])))
    assert re.findall("INJURY(Nicked|Odd|)", page) == ["Nicked", "Odd"]


def test_the_cards_that_hazards_and_challenges_deal_are_printed():
    assert says(pdf("cards", bundled("quickshock")), "SHOCK Dread", "INJURY Glass in the Blood")
    assert says(pdf("cards", bundled("one-2-one")), "EDGE Unbreakable", "PROBLEM Torn Clothing")


def test_with_no_cards_in_play_the_whole_deck_prints_nine_to_a_page():
    state = game("one-2-one")
    counts = [len(re.findall("PROBLEM|EDGE", page)) for page in pages(pdf("cards", state))]
    assert sum(counts) == len(state.deck.cards)
    assert set(counts[:-1]) == {9}


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_to_print_is_said_plainly(kind):
    with pytest.raises(BadInput, match=r"no \w+( sheet)? to print"):
        pdf(kind, game())


def test_a_misspelt_kind_gets_a_suggestion():
    with pytest.raises(BadInput, match='Did you mean "run-sheet"'):
        pdf("runsheet", game())


def test_without_typst_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(BadInput, match=re.escape('pip install ".[pdf]"')):
        pdf("sheets", game(party=[person("Ada")]))
