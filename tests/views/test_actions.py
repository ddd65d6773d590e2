"""A phone offers what the rules would let its player do."""

from tests.sitting import Sitting


def taps(game, who):
    return {tap["label"]: tap["command"] for tap in game.view(who)["sheet"]["moves"]["taps"]}


def test_whoever_ended_the_round_is_offered_the_naming_of_the_next():
    game = Sitting("time-travel")
    for name in "ABC":
        game.add(name, Scuffling=4)
    game.do("start_fight")
    for _ in "ABC":
        game.do("next_turn")
    assert ["A goes next" in taps(game, "B"), "B goes next" in taps(game, "C")] == [False, True]
    assert game.table.do(game.seat("C"), taps(game, "C")["B goes next"])["ok"]
    assert [each["name"] for each in game.view()["fight"]["order"] if each["now"]] == ["B"]


def test_points_kept_back_from_the_special_budget_are_offered_for_its_abilities_alone(tmp_path):
    (tmp_path / "coven.toml").write_text(
        'extends = "standard"\nmore_abilities = ["Witchcraft"]\n'
        "[catalogue]\nWitchcraft = { special = true }\n[budgets]\nspecial = 6\n"
    )
    game = Sitting(tmp_path / "coven.toml")
    game.do("add_character", name="Ada", abilities={"Witchcraft": 4}, built=True)
    offers = {each["heading"]: each["abilities"] for each in game.view("Ada")["sheet"]["moves"]["growth"]}
    assert offers["Build points kept back: 2 special"] == ["Witchcraft"]
    assert "Witchcraft" not in offers["Build points kept back: 60 general"]
    game.do("improve", "Ada", who="Ada", ability="Witchcraft")
    assert game["Ada"].ratings["Witchcraft"] == 5
