from coreclue import Game


def test_changing_a_reply_does_not_change_the_game():
    game = Game()
    ada = game.do({"do": "add_character", "name": "Ada", "abilities": {"Law": 2}})["characters"]["Ada"]
    ada["pools"]["Law"] = ada["ratings"]["Law"] = 9
    ada = game.do({"do": "spend", "who": "Ada", "ability": "Law", "points": 1})["characters"]["Ada"]
    assert (ada["pools"]["Law"], ada["ratings"]["Law"]) == (1, 2)
