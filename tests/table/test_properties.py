"""What holds for any sequence of commands."""

import random
from functools import reduce
from itertools import islice

import msgspec
import pytest

from coreclue.campaigns.book_export import players_part
from coreclue.campaigns.dossier import dossier
from coreclue.model import events
from coreclue.model.commands import COMMANDS
from coreclue.model.state import Desk, new_game
from coreclue.model.value import digest_of
from coreclue.rules.evolve import evolve
from coreclue.rules.fights.turns import whose_turn
from coreclue.store import codec
from coreclue.store.log import Entry
from coreclue.table.pictures import set_entry_picture, set_portrait, show_picture
from coreclue.table.table import Table
from coreclue.views.dossier import dossier_view
from coreclue.views.gm import gm_view
from coreclue.views.known import known_entries, known_history
from coreclue.views.pictures import may_see
from coreclue.views.player import player_view
from coreclue.views.rulebook.entries import entries
from coreclue.views.timeline import story_so_far
from coreclue.views.view import view
from coreclue.views.viewers import viewer_at
from coreclue.views.wall import wall_view
from tests.sitting import Sitting
from tests.table.random_play import PLAYERS, commands, notes, ratings, upset
from tests.table.sequences import random_steps

# The games with the most commands of their own come round twice.
RULESETS = [
    "standard",
    *["quickshock", "one-2-one", "time-travel"] * 2,
    "occult",
    "space-opera",
    "mythos",
    "spy",
    "swords",
]
SEEDS = range(33)
STEPS = 200


def sitting(seed, secret="butler"):
    game = Sitting(RULESETS[seed % len(RULESETS)], notes=notes(secret), seed=seed)
    for name in PLAYERS:
        game.add(name, **ratings(game.table.state.ruleset))
    set_portrait(game.table, "gm", "Ada", b"a face")
    return game


def steps(game, seed):
    for step in islice(random_steps(random.Random(seed), game.table), STEPS):
        game.now += 7
        yield step


def replayed(log):
    """The slow, plain way: every entry through its stored bytes, with a stack for undo and no snapshots."""
    done, undone, desk = [], [], Desk()
    for entry in log.entries(after=0):
        body, documents = codec.encode(entry)
        stored = {document.digest: msgspec.json.encode(document.value) for document in documents}
        entry = codec.decode(body, Entry, stored.__getitem__)
        if entry.kind == "undo":
            undone.append(done.pop())
        elif entry.kind == "redo":
            done.append(undone.pop())
        else:
            start = done[-1].but(desk=desk) if done else new_game(entry.events[0].rules)
            state = reduce(evolve, entry.events, start)
            desk = state.desk
            if entry.kind != "aside":
                done.append(state)
                undone.clear()
    return done[-1].but(desk=desk)


def test_every_command_is_played_and_goes_through_at_some_point():
    assert commands(random.Random(0), sitting(0).table.state).keys() == COMMANDS.keys()
    accepted = set()
    # A new command reshuffles every game, so this plays on until the rarest has had its turn.
    # One that never does needs a line in `sequences`.
    for seed in range(3 * len(SEEDS)):
        game = sitting(seed)
        accepted |= {
            command["do"] for seat, command in steps(game, seed) if game.table.do(seat, command)["ok"]
        }
        if accepted == COMMANDS.keys():
            break
    assert accepted == COMMANDS.keys()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_refusal_changes_nothing_undo_restores_and_replay_agrees(seed):
    game = sitting(seed)
    table = game.table
    for seat, command in steps(game, seed):
        before, last = table.state, table.history.last
        if not table.do(seat, command)["ok"]:
            assert (table.state, table.history.last, list(game.log.entries(last.seq))) == (before, last, [])
        elif table.history.last.kind == "action" and game.now % 3 == 0:
            after = table.state
            game.do("undo")
            assert table.state == before.but(desk=after.desk)
            game.do("redo")
            assert table.state == after
    reopened = Table(game.log)
    assert replayed(game.log) == reopened.state == table.state
    assert gm_view(reopened) == gm_view(table)


def upset_steps(game, seed):
    """Random play with no rulings, since the GM may overrule anything. Some commands are sent twice."""
    pick = random.Random(seed)
    for seat, command in steps(game, seed):
        if pick.random() < 0.2 and game.table.state.party:
            yield "gm", upset(pick, game.table.state)
        sent = command | {"force": False, "ask": pick.random() < 0.7}
        yield from [(seat, sent)] * pick.choice([1, 1, 1, 2])


def is_absent(state, who):
    character = state.characters[who]
    return "away" in character.marks or character.has("dead") or character.has("insane")


def payer_or_roller(event, state):
    match event:
        case events.Rolled(attempt, judged_later=False):
            return attempt.who
        case events.PoolChanged(who, cause="roll" | "spend") | events.Hit(who):
            return who
        case events.PushesChanged(who, to) if to == state.characters[who].pushes - 1:
            return who
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_who_is_away_or_dead_pays_rolls_or_is_waited_for(seed):
    game = sitting(seed)
    game.do("attend", who="Cy", away=True)
    table = game.table
    for seat, command in upset_steps(game, seed):
        before = table.state
        if not table.do(seat, command)["ok"] or table.history.last.kind != "action":
            continue
        absent = {who for who in before.characters if is_absent(before, who)}
        # These set Pushes, which is no payment.
        if command["do"] not in ("set_switch", "end_case", "give_push") and not before.case.closing:
            paid = [(payer_or_roller(event, before), event) for event in table.history.last.events]
            assert [event for who, event in paid if who in absent] == [], command
        # A roll that awaits its Difficulty waits for the GM.
        waited_for = {prompt.who for prompt in table.state.prompts.values() if prompt.kind != "difficulty"}
        waited_for |= {whose_turn(table.state)} - {None}
        assert [who for who in waited_for if is_absent(table.state, who)] == [], command
        assert all(table.state.characters[each.who].away for each in table.state.deferred.values()), command


def secret_business(game, secret, pick):
    """Things that the GM does in one game and not in the other."""
    name, size = f"{secret} {pick.randint(1, 10**6)}", len(secret)
    game.add_foe(name, {"Health": 20 + size, "Athletics": size}, notes=secret)
    game.do("set_condition", who=name, condition="dead")
    game.do("adjust", who=name, ability="Health", by=-size)
    game.do("refresh", who=name)
    game.do("enter_scene", scene=f"{secret} lair", improvise=True, alongside=True)
    game.do("undo")
    game.do("remove_character", who=name)
    game.do("set_counter", counter=name, to=size, secret=True)
    game.do("add_entry", kind="person", name=name, description=secret, notes=secret)
    game.do("jot", text=name)
    for _ in range(7):
        game.do("undo")


@pytest.mark.parametrize("seed", range(2 * len(RULESETS)))
def test_games_that_differ_only_in_secrets_send_a_player_and_the_wall_the_same_bytes(seed):
    one, other, pick = sitting(seed, "butler"), sitting(seed, "archdeacon"), random.Random(seed)
    other.add_foe("Archdeacon", {"Athletics": 3, "Chronal Stability": 9}, notes="Hidden all game")
    for title in ("Embrace Instability", "Revolted", "Out of Step"):
        if other.table.state.deck.card(title):
            other.do("give_card", who="Archdeacon", card=title)
    for game in (one, other):
        # From here on their undos take back the same things.
        for _ in range(STEPS // 4):
            game.do("spotlight", who="Ada")
    shown = {}
    for seat, command in steps(one, seed):
        other.now = one.now
        # Anything that she does ends the redo, so it waits until there is none.
        if pick.random() < 0.1 and one.table.state.party and not one.table.redoable():
            secret_business(other, "archdeacon", pick)
            for game in (one, other):
                game.do("spotlight", who=game.table.state.party[0].name)
        if command["do"] == "start_fight" and "who" not in command:
            # With no foe in sight, "everyone" is her word to bring on the hidden ones, so it is no secret act.
            command["who"] = [character.name for character in one.table.state.characters.values()]
        told = []
        for game in (one, other):
            reply = game.table.do(seat, command)
            # Most random commands are refused, and then the same log gives the same views.
            moment = (game, game.table.history.last.seq)
            if moment not in shown:
                views = [player_view(game.table, each.id) for each in game.table.state.party]
                shown[moment] = msgspec.json.encode([views, wall_view(game.table.state)])
            told.append(shown[moment] + msgspec.json.encode(reply if seat != "gm" else None))
        assert told[0] == told[1], command
        assert b"butler" not in told[0]
    for player in one.table.state.party:
        assert taken_home(one, player.id) == taken_home(other, player.id)
        assert b"butler" not in taken_home(one, player.id)
        assert entries(one.table.state, viewer_at(player.id)) == entries(
            other.table.state, viewer_at(player.id)
        )


def taken_home(game, seat):
    """Their dossier, and what it is made from, which names each picture that it would hold."""
    state = game.table.state
    return dossier(state, seat, {}, game.log.image) + msgspec.json.encode(dossier_view(state, seat))


def all_that_is_sent(game, viewer, digests):
    """The view, every page that the viewer can fetch, and which of these pictures they are served."""
    state, known = game.table.state, known_entries(game.table.state, viewer)
    pages = [known, [known_history(state, viewer, each) for each in known], story_so_far(state, viewer)]
    served = [digest for digest in digests if may_see(state, viewer, digest)]
    home = taken_home(game, viewer.seat) if viewer.seat in state.characters else b""
    return home + msgspec.json.encode([view(game.table, viewer), pages, players_part(state, viewer), served])


def book_secrets(game, secret, pick, masked):
    """What the GM writes, pictures and tells Cy in one game, and not in the other."""
    entry, words = pick.choice([masked, "Nora Tully"]), f"{secret} {pick.randint(1, 10**6)}"
    game.do("add_entry", kind="person", name=words, description=secret, notes=secret)
    set_entry_picture(game.table, words, secret.encode())
    show_picture(game.table, secret.encode(), secret, to="Cy")
    for do, fields in pick.sample(
        [
            ("edit_entry", {"entry": entry, "notes": words}),
            ("reveal", {"entry": entry, "to": "Cy"}),
            ("reveal", {"entry": entry, "to": "Cy", "as": f"the {secret}"}),
            ("reveal", {"entry": words, "to": "Cy"}),
            ("jot", {"text": words}),
            ("whisper", {"who": "Cy", "text": words}),
            ("set_event", {"text": words, "day": pick.randint(-3, 3)}),
        ],
        3,
    ):
        game.do(do, **fields)


@pytest.mark.parametrize("seed", range(6))
def test_true_names_private_notes_and_unrevealed_pictures_change_no_byte_for_a_player_or_the_wall(seed):
    secrets, pick = ("Butler", "Archdeacon"), random.Random(seed)
    games = {secret: sitting(seed, secret) for secret in secrets}
    digests = [digest_of(each.encode()) for each in (*secrets, "Nora’s face")]
    for secret, game in games.items():
        game.do("add_entry", kind="person", name=f"Dr {secret}", description=f"{secret} limps.", notes=secret)
        game.do("add_entry", kind="person", name="Nora Tully", description="Tired.", notes=secret)
        set_entry_picture(game.table, "Nora Tully", "Nora’s face".encode())
    for _ in range(40):
        to = pick.choice([None, None, "Ada", ["Ada", "Ben"]])
        do, fields = pick.choice(
            [
                *[("reveal", {"as": pick.choice(["the lame man", "a voice"]), "to": to})] * 3,
                *[("reveal", {"entry": "Nora Tully", "to": to, "as": pick.choice([None, "a girl"])})] * 3,
                ("conceal", {"entry": "Nora Tully"}),
                ("share", {"text": "The lame man paid Nora."}),
                ("set_event", {"text": "A shot", "told": True}),
                ("pass_time", {"hours": 9}),
                ("end_session", {}),
                ("share_recap", {}),
            ]
        )
        if pick.random() < 0.4:
            book_secrets(games["Archdeacon"], "Archdeacon", pick, "Dr Archdeacon")
        undone, moves_on, told = pick.random() < 0.2, pick.random() < 0.05, []
        for secret, game in games.items():
            entry = {"entry": f"Dr {secret}"} if do == "reveal" else {}
            # Taking an entry back from Cy alone succeeds in only one of the games.
            if game.send(do, **entry | fields)["ok"] and undone and do != "conceal":
                game.do("undo")
            if moves_on:
                game.table.open_case(game.table.state.mystery, {})
            told.append(
                [all_that_is_sent(game, viewer_at(seat), digests) for seat in (game.seat("Ada"), "wall")]
            )
        assert told[0] == told[1], (do, fields)
        assert not any(b"Butler" in each for each in told[0])
    assert b"The lame man limps." in told[0][0] or b"A voice limps." in told[0][0]


@pytest.mark.parametrize("die", range(1, 7))
def test_difficulties_losses_and_foe_numbers_that_change_no_outcome_change_no_byte(die):
    told = []
    for shift in (0, 1):
        game = sitting(0)
        game.add_foe(
            "Thug",
            {"Health": 30 + shift, "Scuffling": 8 + shift},
            hit_threshold=shift,
            armor=shift,
            weapons={"cosh": 0},
        )
        sent = []
        for seat, command in [
            (None, {"do": "test", "who": "Ada", "ability": "Athletics", "difficulty": 8 + shift}),
            ("Ada", {"do": "answer", "who": "Ada", "spend": 1, "dice": [die]}),
            (None, {"do": "stability_test", "who": "Ada", "loss": 2 + shift, "difficulty": shift}),
            ("Ada", {"do": "answer", "who": "Ada", "spend": 0, "dice": [die]}),
            (None, {"do": "attack", "who": "Thug", "target": "Ada", "spend": 3 + shift, "dice": [die, 2]}),
            (
                "Ada",
                {
                    "do": "attack",
                    "who": "Ada",
                    "target": "Thug",
                    "weapon": "sword",
                    "spend": 0,
                    "dice": [die, die],
                },
            ),
            ("Ada", {"do": "contest", "between": ["Thug", "Ada"], "ability": "Scuffling"}),
            (None, {"do": "answer", "who": "Thug", "spend": 3 + shift, "dice": [die]}),
        ]:
            reply = game.do(seat=seat, **command)
            sent += [reply if seat else None, game.sent("Ada"), game.sent("Ben"), wall_view(game.table.state)]
        told.append(sent)
    assert told[0] == told[1]


def test_a_hidden_foe_is_refused_like_a_name_that_nobody_has():
    with_foe, without = sitting(0), sitting(0)
    with_foe.add_foe("Lurker")
    for name in ("Lurker", "Lurkr"):
        for command in (
            {"do": "attack", "who": "Ada", "target": name},
            {"do": "spend", "who": name, "ability": "Law", "points": 1},
        ):
            assert with_foe.send(seat="Ada", **command) == without.send(seat="Ada", **command)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "test", "who": "Ada", "ability": "Medic", "for": "Thug", "card": "Mastermin"},
        {"do": "spend", "who": "Ada", "ability": "Medic", "points": 1, "for": "Thug", "card": "Mastermind"},
        {"do": "push", "who": "Ada", "for": "Thug", "card": "Mastermin"},
    ],
)
def test_a_player_cannot_fish_for_the_cards_of_a_foe_in_sight(command):
    replies = []
    for powers in ([], ["Mastermind"]):
        game = Sitting("time-travel")
        game.add("Ada", Medic=4)
        game.add_foe("Thug")
        game.do("edit_character", who="Thug", hidden=False)
        for power in powers:
            game.do("give_card", who="Thug", card=power)
        replies.append(game.send(seat="Ada", **command))
    assert replies[0] == replies[1]
