import pytest

from coreclue import BadInput
from coreclue.content.rulesets import load_ruleset
from tests.sitting import Sitting

FOE = {"objective": "block", "difficulty": 4, "toll": 0, "minor": "Grazed", "major": "Clawed"}


@pytest.fixture
def game():
    game = Sitting("quickshock")
    for name in ("Ada", "Ben", "Cy"):
        game.add(
            name,
            Fighting=6,
            Athletics=4,
            Composure=4,
            First_Aid=4,
            Mechanics=4,
            Artillery=4,
            Insurgency=4,
            Law=1,
        )
    return game


def hands(game):
    return {name: each["cards"] for name, each in game.view()["characters"].items() if each["cards"]}


def test_the_decks_hold_every_card_foe_and_hazard():
    decks = load_ruleset("quickshock").deck.plus(load_ruleset("one-2-one").deck)
    counts = {
        deck: sum(card.deck == deck for card in decks.cards.values())
        for deck in ("injury", "shock", "problem", "edge")
    }
    assert (counts, len(decks.foes), len(decks.hazards)) == (
        {"injury": 342, "shock": 246, "problem": 86, "edge": 39},
        43,
        161,
    )


def test_spends_are_sealed_until_the_last_is_in(game):
    game.do("quick_fight", **FOE)
    game.do("answer", seat="Ada", who="Ada", spend=5, dice=[6])
    assert [turn["spend"] for turn in game.view("Ben")["quick_fight"]["turns"]] == [None] * 3
    assert game.pool("Ada", "Fighting") == 6
    game.do("answer", seat="Ben", who="Ben", spend=0, dice=[2])
    reply = game.do("answer", seat="Cy", who="Cy", spend=1, dice=[2])
    assert (reply["outcome"], hands(game)) == ({"victory": True}, {"Ben": ["Clawed"], "Cy": ["Grazed"]})
    assert game.view()["quick_fight"]["total"] == 0


def test_each_who_sits_out_costs_1_on_the_roll_and_1_on_the_toll_unless_waived(game):
    reply = game.do("quick_fight", **FOE, spends={"Ada": 2}, waive=["Cy"], dice=[3])
    assert (reply["rolls"][0]["total"], game.waiting()) == (4, [("Ada", "toll")])
    assert "exactly 1" in game.refused("answer", who="Ada", pay={"Health": 2})
    assert "not Composure" in game.refused("answer", who="Ada", pay={"Composure": 1})
    game.do("answer", who="Ada", pay={})
    assert hands(game) == {"Ada": ["Grazed"]}


def test_a_foe_has_a_difficulty_for_each_objective_and_counts_its_own_adjustments(game):
    def difficulty(**fields):
        reply = game.do("quick_fight", spends={"Ada": 0, "Ben": 0, "Cy": 0}, dice=[6] * 3, **fields)
        game.do("undo")
        return reply["rolls"][0]["difficulty"]

    assert [difficulty(foe="brute", objective=aim) for aim in ("escape", "topple", "Kill")] == [3, 4, 5]
    assert difficulty(foe="Civilian with a Gun", objective="kill") == 1
    game.do("set_switch", switch="challenge_table", value="hardened soldiers")
    assert difficulty(foe="Evenly Matched", objective="block") == 5


@pytest.mark.parametrize(
    ("ability", "dice", "total", "cards"),
    [
        ("First Aid", [4, 1, 4], -3, {"Ben": ["Grazed"]}),
        ("First Aid", [4, 4, 2], -2, {"Cy": ["Clawed"]}),
        ("Athletics", [4, 3, 4], -1, {"Cy": ["Grazed"]}),
        ("Mechanics", [6, 4, 2], 0, {}),
        ("Insurgency", [4, 4, 1, 5], 1, {}),
        ("Insurgency", [3, 4, 4], -1, {"Ben": ["Light Shrapnel"]}),
        ("Artillery", [6, 2, 2], 0, {}),
    ],
)
def test_a_support_action_helps_or_backfires(game, ability, dice, total, cards):
    supports = {"Cy": {"ability": ability, "for": "Ben"}}
    reply = game.do("quick_fight", **FOE, spends={"Ada": 0, "Ben": 0}, supports=supports, dice=dice)
    assert (reply["outcome"]["total"], hands(game)) == (total, cards)


def test_a_fight_benefit_cannot_refresh_what_pays_tolls(game):
    game.do("adjust", who="Ada", ability="Composure", by=-3)
    game.do("quick_fight", **FOE, spends={"Ada": 2, "Ben": 0, "Cy": 0}, dice=[6, 4, 4])
    game.refused("answer", who="Ada", benefit="Fighting")
    game.do("answer", who="Ada", benefit="composure")
    assert game.pool("Ada", "Composure") == 4


@pytest.mark.parametrize(("forgiving", "survived"), [(False, 2), (True, 3)])
def test_the_final_card_comes_with_a_warning(game, forgiving, survived):
    game.do("set_switch", switch="forgiving", value=forgiving)
    for _ in range(survived):
        assert game.view("Ada")["sheet"]["hand"]["warning"] is None
        game.do("give_card", who="Ada", card="Shaken")
    assert game.view("Ada")["sheet"]["hand"]["warning"] == "One more Shock is the end"
    game.do("give_card", who="Ada", card="Shaken")
    assert game.conditions("Ada") == {"insane"}


def test_one_who_cannot_test_misses_a_hazard_by_1(game):
    game.do("give_card", who="Ada", card="Slashed Throat")
    game.do("hazard", who=["Ada", "Ben"], hazard="sniper fire")
    assert (hands(game), game.waiting()) == ({"Ada": ["Slashed Throat", "Grazed"]}, [("Ben", "hazard")])


def test_one_long_wait_fires_everything_due_in_order(game):
    game.do("give_card", who="Ada", card="Intoxicated")
    game.do("pass_time", minutes=239)
    assert hands(game) == {"Ada": ["Tipsy"]}
    game.do("undo")
    game.do("pass_time", hours=4)
    assert hands(game) == {}


def test_time_at_the_table_arrives_with_the_commands_and_a_break_does_not_count(game):
    game.do("give_card", who="Ada", card="Ravaged By the Elements")
    for minutes in (50, 600, 50):
        game.now += minutes * 60
        game.do("spotlight", who="Ben")
    game.now += 19 * 60
    assert (hands(game), game.table.table_time_is_due()) == ({"Ada": ["Ravaged By the Elements"]}, False)
    game.now += 60
    assert game.table.table_time_is_due()
    game.table.count_table_time()
    assert "Ravaged By the Elements" not in hands(game).get("Ada", [])


def test_one_who_cannot_fight_is_never_left_waiting_in_a_brawl(game):
    sides = {"aggressors": {"Ada": "knife"}, "defenders": {"Ben": "unarmed"}}
    game.do("brawl", **sides, attack="block", defence="escape")
    game.do("give_card", who="Ben", card="Rending Beak")
    assert game.waiting() == [("Ada", "fight")]
    game.do("end_fight")
    assert "Ben cannot fight" in game.refused("brawl", **sides, attack="block", defence="escape")


def test_a_killing_among_friends_is_felt_by_those_left(game):
    sides = {"aggressors": {"Ada": "knife"}, "defenders": {"Ben": "unarmed", "Cy": "unarmed"}}
    reply = game.do(
        "brawl",
        **sides,
        attack="kill",
        defence="escape",
        spends={"Ada": 6, "Ben": 0, "Cy": 0},
        dice=[6, 4, 4],
    )
    assert [roll["difficulty"] for roll in reply["rolls"]] == [7, 4, 4]
    game.do("answer", who="Ada", pay={"Athletics": 3})
    game.do("answer", who="Ben", spend=0, dice=[1])
    game.do("answer", who="Cy", spend=0, dice=[6])
    difficulties = [
        game.do("answer", who=who, spend=2, dice=[5])["rolls"][0]["difficulty"] for who in ("Ada", "Cy")
    ]
    assert (game.conditions("Ben"), difficulties) == ({"dead"}, [8, 6])
    assert hands(game) == {"Ada": ["Fratricide"], "Cy": ["Stabbed", "I Should Have Prevented This"]}


def test_pushes_come_back_with_the_case_and_improvement_is_earned(game):
    for _ in range(2):
        game.do("push", seat="Ada", who="Ada", ability="Law")
    assert "no Pushes" in game.refused("push", who="Ada", ability="Law")
    game.do("end_session")
    assert game["Ada"].pushes == 0
    game.do("end_case")
    assert "2 Improvement points" in game.refused("improve", who="Ada", ability="History")
    game.do("improve", seat="Ada", who="Ada", ability="Driving")
    assert (game["Ada"].pushes, game.pool("Ada", "Driving")) == (2, 1)


def test_in_forgiving_mode_a_replacement_inherits_the_improvement(game):
    game.do("set_switch", switch="forgiving", value=True)
    game.do("end_case")
    game.do("add_character", name="Dee", abilities={}, replaces="Ada")
    assert game.view()["party"][-1]["build"]["general_budget"] == 33


def test_pushes_can_replace_spends_in_a_standard_game():
    game = Sitting()
    game.add("Ada", Law=3)
    game.refused("push", who="Ada", ability="Law")
    game.do("set_switch", switch="pushes", value=2)
    game.refused("spend", who="Ada", ability="Law", points=1)
    game.do("give_clue", who="Ada", text="A favour", ability="Law", cost=2)
    assert (game["Ada"].pushes, game.pool("Ada", "Law")) == (1, 3)


@pytest.mark.parametrize(
    ("rules", "fix"),
    [
        ('{ on = "interval", do = { trade = "Grazd" } }', 'Did you mean "Grazed"'),
        ('{ on = "intervl", do = "discard" }', 'Did you mean "interval"'),
        ("{ modfy = -1 }", 'Did you mean "modify"'),
        ('{ modify = -1, of = "Atletics" }', 'Did you mean "Athletics"'),
        ('{ modify = "dice" }', "is not a number"),
        ('{ on = "interval" }', '"on" with "do"'),
    ],
)
def test_a_mistake_in_her_own_card_names_the_file_the_entry_and_the_fix(tmp_path, rules, fix):
    (tmp_path / "mine.toml").write_text(f'extends = "quickshock"\n[injuries."Scalded"]\nrules = [{rules}]')
    with pytest.raises(BadInput, match=f'mine.toml, "Scalded": .*{fix}'):
        load_ruleset(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    "action", ['{ trade = "Loop" }', '{ gain = ["Loop", "Loop", "Loop"], to = "everyone" }']
)
def test_cards_that_set_each_other_off_for_ever_are_stopped(tmp_path, action):
    rules = f'[{{ counts_as = {{}} }}, {{ on = "gained", do = {action} }}]'
    (tmp_path / "mine.toml").write_text(f'extends = "quickshock"\n[injuries.Loop]\nrules = {rules}')
    game = Sitting(tmp_path / "mine.toml")
    game.add("Ada")
    assert "chain was stopped" in game.do("give_card", who="Ada", card="Loop")["warnings"][0]
