"""The corkboard: where cards land, what anyone can do with them, and that a private one leaves no trace."""

import random
from itertools import combinations

import msgspec
import pytest

from coreclue.model.mystery import Mystery
from coreclue.rules.corkboard.arranging import pins_for
from coreclue.rules.corkboard.cards import cards_of
from coreclue.rules.corkboard.layout import box_of
from coreclue.table import limits
from coreclue.table.table import Table
from coreclue.views.corkboard import corkboard_view, past_board_view
from coreclue.views.viewers import viewer_at
from coreclue.views.wall import wall_view
from tests.sitting import Sitting
from tests.table.random_play import PLAYERS, notes

ROWED, LEASE, PELL = "He rowed out", "The lease is forged", "Silas Pell"


def sitting():
    game = Sitting(notes=notes("butler"))
    for name in PLAYERS:
        game.add(name, Law=2)
    game.do("share", text=ROWED)
    game.do("share", clue="one", text=LEASE, force=True)
    meet(game, PELL)
    return game


@pytest.fixture
def game():
    return sitting()


def meet(game, name, **how):
    game.do("add_entry", kind="person", name=name)
    game.do("reveal", entry=name, **how)


def board(game, seat=None):
    return game.view(seat)["corkboard"]


def by_words(game, seat=None):
    """Each card's pin, by the words on it."""
    cards, pins = cards_of(game.table.state, game.seat(seat)), board(game, seat)["pins"]
    return {cards[id].words[-1]: pin for id, pin in pins.items()}


def strings(game, seat=None):
    words = {id: card.words[-1] for id, card in cards_of(game.table.state, game.seat(seat)).items()}
    return [
        (words[each["start"]], each["label"], words[each["end"]]) for each in board(game, seat)["strings"]
    ]


def overlaps(game, seat="gm"):
    cards = cards_of(game.table.state, seat)
    boxes = {id: box_of(cards[id], pin) for id, pin in pins_for(game.table.state, seat).items()}
    return [(one, other) for one, other in combinations(boxes, 2) if boxes[one].overlaps(boxes[other])]


def test_a_string_that_a_player_ties_is_on_every_screen_and_outlasts_a_restart(game):
    game.do("connect", "Ada", from_=LEASE, to="silas  pell", label=" paid him? ")
    assert [strings(game, seat) for seat in (None, *PLAYERS)] == [[(LEASE, "paid him?", PELL)]] * 4
    assert wall_view(Table(game.log).state).corkboard.strings[0].label == "paid him?"
    game.do("connect", "Ben", from_=PELL, to=LEASE, label="forged")
    assert strings(game, "Ada") == [(PELL, "forged", LEASE)]
    game.do("disconnect", "Cy", from_=LEASE, to=PELL)
    assert strings(game, "Ada") == []
    assert "No string joins" in game.refused("disconnect", "Cy", from_=LEASE, to=PELL)
    assert "two cards" in game.refused("connect", "Cy", from_=PELL, to=PELL)


def test_arranging_is_not_an_action_and_undo_leaves_it(game):
    game.do("pass_time", hours=1)
    undo = game.view()["undo"]
    game.do("move_on_board", "Ada", card=ROWED, x=900, y=-40)
    game.do("connect", "Ada", from_=ROWED, to=PELL)
    game.do("reword", "Ben", text="Where is he?")
    arranged = board(game)
    assert game.view()["undo"] == undo
    game.do("undo")
    game.do("move_on_board", "Ada", card=ROWED, x=900, y=-40)
    game.do("redo")
    assert board(game) == arranged


def test_two_people_moving_one_card_end_in_the_same_place_and_no_other_card_stirs(game):
    before = by_words(game)
    game.do("move_on_board", "Ada", card=ROWED, x=900, y=700)
    game.do("move_on_board", "Ben", card=ROWED, x=-300, y=650)
    assert [by_words(game, seat) for seat in (None, *PLAYERS)] == [
        before | {ROWED: {"x": -300, "y": 650}}
    ] * 4


@pytest.mark.parametrize("seed", range(3))
def test_a_new_card_lands_in_a_free_place_and_moves_no_other(game, seed):
    pick = random.Random(seed)
    for number in range(45):
        if number % 9 == 8:
            id = pick.choice(list(cards_of(game.table.state, "wall")))
            game.do("move_on_board", card=id, x=pick.randint(0, 1500), y=pick.randint(-500, 900))
        before, clashes = pins_for(game.table.state, "wall"), overlaps(game, "wall")
        match pick.randint(1, 3):
            case 1:
                game.do("share", text=f"Clue {number}")
            case 2:
                meet(game, f"Person {number}")
            case 3:
                game.do("write_note", "Ada", who="Ada", text=f"Idea {number}")
        after = pins_for(game.table.state, "wall")
        assert (len(after), overlaps(game, "wall")) == (len(before) + 1, clashes)
        assert before.items() <= after.items()


def test_an_untouched_board_is_tidy_and_wider_than_it_is_tall(game):
    for number in range(60):
        game.do("share", text=f"Clue {number}", **({"to": "Ada"} if number % 6 == 0 else {}))
    xs, ys = zip(*((pin.x, pin.y) for pin in pins_for(game.table.state, "wall").values()), strict=True)
    assert 1.5 < (max(xs) - min(xs)) / (max(ys) - min(ys)) < 3
    assert overlaps(game) == overlaps(game, game.seat("Ada")) == []


def test_a_card_that_undo_brings_back_is_not_hidden_under_another(game):
    game.do("connect", from_=ROWED, to=PELL)
    game.do("withdraw", item="item-all-1")
    game.do("write_note", "Ada", who="Ada", text="In its place")
    game.do("undo")
    assert (len(by_words(game)), overlaps(game), strings(game)) == (4, [], [(ROWED, "", PELL)])


def test_a_recalled_clue_and_an_unmasked_person_keep_their_places_and_strings(game):
    meet(game, "Nora Tully", as_="the lame man")
    game.do("connect", "Ada", from_=LEASE, to="the lame man", label="signed")
    before = by_words(game)
    game.do("recall", clue="one")
    game.do("reveal", entry="Nora Tully", unmask=True)
    before["Nora Tully"] = before.pop("the lame man")
    assert (by_words(game, "Ben"), strings(game, "Ben")) == (before, [(LEASE, "signed", "Nora Tully")])


def test_a_true_name_or_anothers_card_is_refused_like_words_that_are_nowhere():
    plain, secretive = sitting(), sitting()
    meet(plain, "Ezra Holt", as_="the lame man")
    meet(secretive, "Nora Tully", as_="the lame man")
    secretive.do("share", text="Nora did it", to="Ben")
    for name in ("Nora Tully", "Nora Tuly", "Nora did it", "item-pc-2-1", plain.clue("lease")):
        told = [game.send("connect", "Ada", from_=name, to=PELL) for game in (plain, secretive)]
        assert (told[0]["ok"], told[0]) == (False, told[1])
    secretive.do("connect", from_="Nora Tully", to=secretive.clue("lease"))
    assert strings(secretive, "Ada") == [("the lame man", "", LEASE)]


def test_a_group_is_gathered_clear_of_other_cards_and_moves_as_one(game):
    for number in range(7):
        game.do("share", text=f"Clue {number}")
    game.do("group_on_board", "Ada", cards=[PELL], group="Suspects")
    game.do("group_on_board", "Ben", cards=["Clue 6", ROWED], group="suspects")
    before = by_words(game, "Cy")
    members = {words: pin for words, pin in before.items() if pin.get("group") == "Suspects"}
    xs, ys = zip(*((pin["x"], pin["y"]) for pin in members.values()), strict=True)
    within = {
        w for w, pin in before.items() if min(xs) <= pin["x"] <= max(xs) and min(ys) <= pin["y"] <= max(ys)
    }
    assert (within, overlaps(game)) == ({PELL, "Clue 6", ROWED}, [])
    game.do(
        "move_on_board", "Cy", card=PELL, x=before[PELL]["x"] + 5000, y=before[PELL]["y"], with_group=True
    )
    assert by_words(game) == before | {words: pin | {"x": pin["x"] + 5000} for words, pin in members.items()}
    game.do("group_on_board", "Cy", cards=list(members))
    assert not any("group" in pin for pin in by_words(game).values())


def test_anyone_rewords_what_is_shared_and_a_private_note_stays_its_writers(game):
    game.do("write_note", "Ada", who="Ada", text="The butler")
    game.do("write_note", "Ada", who="Ada", text="Ben is lying", private=True)
    game.do("reword", "Ben", card="The butler", text="The cook")
    game.do("reword", "Ben", card=LEASE, text="Forged!")
    game.refused("reword", "Ben", card="Ben is lying", text="No")
    game.refused("reword", "Ben", card="The cook", text=" ")
    assert "200 letters" in game.refused("reword", "Ben", card=LEASE, text="x" * 201)
    assert [note["text"] for note in game.view("Ada")["board"]["theories"]] == ["The cook", "Ben is lying"]
    assert (by_words(game, "Cy")[LEASE]["caption"], "lying" in game.sent("Ben")) == ("Forged!", False)


def test_a_string_on_a_private_card_stays_private_until_it_is_tied_again(game):
    game.do("share", clue="four", text="The judge", to="Ada", force=True)
    game.do("connect", "Ada", from_="The judge", to=PELL, label="my father")
    game.do("share", clue="four", text="The judge", force=True)
    assert (strings(game, "Ada"), strings(game, "Ben")) == ([("The judge", "my father", PELL)], [])
    game.do("connect", "Ada", from_="The judge", to=PELL, label="knows him")
    assert strings(game, "Ada") == strings(game, "Ben") == [("The judge", "knows him", PELL)]


def arrange(pick, card, other):
    return pick.choice(
        [
            {"do": "move_on_board", "card": card, "x": pick.randint(-600, 900), "y": pick.randint(-400, 500)},
            {"do": "connect", "from": card, "to": other, "label": str(pick.random())},
            {"do": "group_on_board", "cards": [card], "group": pick.choice(["Odd", "odd", "Even", ""])},
            {"do": "reword", "card": card, "text": str(pick.random())},
            {"do": "disconnect", "from": card, "to": other},
        ]
    )


def private_business(game, pick, number):
    """What only Cy is given, or does with it."""
    cy, shared = game.seat("Cy"), cards_of(game.table.state, "wall")
    held = list(cards_of(game.table.state, cy))
    own = [id for id in held if id not in shared]
    match pick.randint(1, 12) if own else 1:
        case 1:
            game.do("share", text=f"Secret {number}", to="Cy")
        case 2:
            game.send("reveal", entry=f"Person {pick.randint(0, 7)}", to="Cy")
        case 3:
            game.do("write_note", "Cy", who="Cy", text=f"Hunch {number}", private=True)
        case _:
            game.table.do(pick.choice([cy, "gm"]), arrange(pick, pick.choice(own), pick.choice(held)))


@pytest.mark.parametrize("seed", range(8))
def test_what_one_player_holds_and_does_with_it_changes_no_byte_for_the_others_or_the_wall(seed):
    games, pick = (sitting(), sitting()), random.Random(seed)
    for number in range(8):
        for game in games:
            game.do("add_entry", kind="person", name=f"Person {number}")
    for number in range(70):
        private_business(games[1], pick, number)
        shared, items = list(cards_of(games[0].table.state, "wall")), list(games[0].table.state.case.board)
        seat, command = pick.choice(
            [
                ("gm", {"do": "share", "text": f"Clue {number}"}),
                ("gm", {"do": "withdraw", "item": pick.choice(items or ["none"])}),
                ("gm", {"do": "reveal", "entry": f"Person {pick.randint(0, 7)}"}),
                ("pc-1", {"do": "write_note", "who": "Ada", "text": f"Idea {number}"}),
                *[(each, arrange(pick, *pick.choices(shared, k=2))) for each in ("pc-1", "pc-2", "pc-2")],
            ]
        )
        told = []
        for game in games:
            reply = game.table.do(seat, command)
            sent = [reply if seat != "gm" else None, game.sent("Ada"), game.sent("Ben")]
            told.append(msgspec.json.encode([*sent, wall_view(game.table.state)]))
        assert told[0] == told[1], command
    assert len(board(games[1], "Cy")["pins"]) > len(board(games[0], "Cy")["pins"])
    assert any(each["private"] for each in board(games[1], "Cy")["strings"])


def test_a_past_case_keeps_its_board_and_someone_from_it_can_turn_up_on_the_next(game):
    game.do("share", text="For Ben", to="Ben")
    game.do("connect", "Ada", from_=LEASE, to=PELL, label="paid him?")
    game.do("reword", "Ada", text="Who forged it?")
    ada = viewer_at(game.seat("Ada"))
    first = corkboard_view(game.table.state, ada)
    game.table.open_case(Mystery("The sequel"), {})
    assert board(game, "Ada") == {
        "heading": "",
        "entries": [],
        "pins": {},
        "strings": [],
        "earlier": ["Who forged it?"],
    }
    game.do("reveal", entry=PELL)
    game.do("move_on_board", "Ada", card=PELL, x=700, y=700)
    past = past_board_view(game.table.state, ada, 1)
    assert (past.corkboard, [item.text for item in past.board.items]) == (first, [LEASE, ROWED])
    assert by_words(game, "Ben") == {PELL: {"x": 700, "y": 700}}


def test_there_is_a_limit_to_the_strings(game, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_AND_SHARED", 1)
    game.do("connect", "Ada", from_=LEASE, to=PELL)
    assert "at most 1 strings" in game.refused("connect", "Ada", from_=ROWED, to=PELL)
    game.do("connect", "Ada", from_=LEASE, to=PELL, label="still room to reword")
