"""Short ways to read what a command did."""

from tests.sitting import Sitting


def table(ruleset="standard", **switches):
    game = Sitting(ruleset)
    for switch, value in switches.items():
        game.do("set_switch", switch=switch, value=value)
    return game


def result(reply, place=0):
    """A roll's total, Difficulty and success."""
    roll = reply["rolls"][place]
    return roll["total"], roll["difficulty"], roll["success"]


def needs(game, who, ability):
    """What a Difficulty 4 test comes to for them now."""
    return result(game.do("test", who=who, ability=ability, spend=0, dice=[6]))[1]


def pools(game, ability, *names):
    return [game.pool(name, ability) for name in names]


def cards(game, who):
    return [card.title for _, card in game[who].hand]


def order(game):
    return [fighter["name"] for fighter in game.view()["fight"]["order"]]


def turn(game):
    fight = game.view()["fight"]
    return fight["round"], next(fighter["name"] for fighter in fight["order"] if fighter["now"])


def core_clue(game, who, scene):
    game.do("enter_scene", scene=scene, improvise=True)
    game.do("give_clue", who=who, text="A lead", core=True)


def duel(ruleset="standard", foe_health=20, **switches):
    game = table(ruleset, **switches)
    game.add("Ada", Scuffling=8, Shooting=8, Athletics=4)
    game.add_foe("Thug", {"Health": foe_health, "Shooting": 4, "Athletics": 4})
    return game


def hit(game, weapon, *dice, who="Ada", target="Thug", **fields):
    return game.do("attack", who=who, target=target, weapon=weapon, dice=dice, **{"spend": 0} | fields)
