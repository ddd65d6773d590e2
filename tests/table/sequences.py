"""Random play with short sequences mixed in, for the commands that go through only after certain others."""

from coreclue.model.commands import COMMANDS
from tests.table.random_play import PLAYERS, belongs, commands, random_command


def sequences(pick, state):
    """Each step is a command and the fields that it must have. The rest are drawn when its turn comes."""
    who, other = pick.sample(PLAYERS, 2)
    own, clue = {"who": who}, {"clue": pick.choice(["one", "two"])}
    nora, roof = {"entry": "Nora Tully"}, {"scene": "Roof"}
    circumstantial = own | {
        "card": "Primal Bloodlust" if state.ruleset.game == "quickshock" else "Spare Bomb"
    }
    problem = own | {"card": "Facial Twitch"}
    won = {"objective": "kill", "foe": "Brute", "spends": dict.fromkeys(PLAYERS, 0), "dice": [6] * 3}
    return [
        [
            ("test", own | {"ability": "Athletics", "spend": None, "ask": True}),
            ("help", {"who": other, "target": who, "points": 2}),
        ],
        [("give_clue", clue | own | {"text": None}), ("share", clue | {"to": None}), ("recall", clue)],
        [("damage", own | {"points": 2}), ("heal", {"who": other, "target": who, "ability": "Medic"})],
        [("stitch", own | {"use": "award"}), ("stitch", own | {"use": "refresh"})],
        [("assign", own)],
        [("edit_list", own | {"action": "add"}), ("edit_list", own)],
        [("brawl", {"aggressors": {who: "knife"}, "defenders": {other: "gun"}})],
        [
            ("share", {}),
            ("share", {}),
            ("connect", {}),
            ("connect", {}),
            ("disconnect", {}),
            ("withdraw", {}),
        ],
        [("write_card", {}), ("give_card", own | {"card": "Own"}), ("remove_made_up", {"kind": "card"})],
        [("write_note", own), ("erase_note", {})],
        [
            ("add_entry", {"name": nora["entry"]}),
            *[(do, nora) for do in ("match_entry", "edit_entry", "reveal", "conceal")],
        ],
        [(do, roof) for do in ("enter_scene", "edit_scene", "leave_scene")],
        [(do, own) for do in ("add_item", "use_item", "edit_item")] + [("give_item", own | {"to": other})],
        [
            ("set_counter", {"counter": "Luck", "pool": True, "secret": False}),
            ("test_counter", {"counter": "Luck"}),
            ("spend_counter", own | {"counter": "Luck"}),
        ],
        [("chase", {"runners": [who], "pursuers": [other]}), ("change_chase", {}), ("end_chase", {})],
        [("start_fight", {"who": [who, other]}), ("join_fight", {}), ("move_turn", own), ("flee", own)],
        [("give_card", circumstantial), ("set_fact", circumstantial)],
        [("give_card", problem), (pick.choice(["counter", "take_time"]), problem)],
        [("plan_fight", own), ("quick_fight", won), ("change_objective", {})],
        [("move_point", own | {"force": True})],
        [("undo", {}), ("redo", {})],
    ]


def random_steps(pick, table):
    """Seats and their commands, without end. Each must be played before the next is drawn."""
    while True:
        if pick.random() > 0.08:
            yield random_command(pick, table.state)
            continue
        possible = sequences(pick, table.state)
        for do, fields in pick.choice([each for each in possible if belongs(each[-1][0], table.state)]):
            command = {"do": do} | commands(pick, table.state)[do] | fields
            players = {character.name: character.id for character in table.state.party}
            by_player = COMMANDS[do].players and not command.get("force") and pick.random() < 0.3
            yield players.get(str(command.get("who")), "gm") if by_player else "gm", command
