"""The rules look-up: it covers the whole game, has this table's figures, finds what is asked, and keeps secrets."""

import json
import re
from functools import cache
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

import coreclue
from coreclue.cli.main import app
from coreclue.content.rule_texts import rule_texts
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.commands import COMMANDS
from coreclue.rules.available import commands_of
from coreclue.views.rulebook.entries import entries, explains, linked_rules, search_rules
from coreclue.views.viewers import viewer_at
from tests.sitting import Sitting

FOLDER = "src/coreclue/content/rulebook/"
GM = viewer_at("gm")
RULES = rule_texts().rules


def seated(ruleset="standard", **abilities):
    game = Sitting(ruleset)
    game.add("Ada", **abilities)
    return game, viewer_at(game.seat("Ada"))


shared = cache(seated)


def text(game, viewer, id):
    return " ".join(line for rule in linked_rules(game.table.state, viewer, id) for line in rule.paragraphs)


def test_every_command_is_explained():
    named = {do for rule in RULES.values() for do in rule.commands}
    assert sorted(COMMANDS.keys() - named) == [], (
        f"Add each of these to `commands` of the entry in {FOLDER} that explains it, or write an entry for it."
    )
    assert sorted(named - COMMANDS.keys()) == [], f"No such commands. Take them out of {FOLDER}."


def refusal_codes():
    """Each code that the source gives to `Refusal` or `Play.object`, or returns with a message for one of them."""
    code = r'\s*"([a-z_-]+)"'
    ways = (
        rf"(?:Refusal|\.object|super\(\)\.__init__)\({code}(?: if .*? else{code})?,",
        rf'return{code}, f?"[A-Z{{]',
    )
    for path in Path(coreclue.__file__).parent.rglob("*.py"):
        if "Refusal" in (source := path.read_text("utf-8")) or ".object(" in source:
            for found in re.finditer("|".join(ways), source):
                yield from filter(None, found.groups())


def test_every_refusal_is_explained():
    codes = set(refusal_codes())
    assert {"cannot_act", "not_enough_points", "notes_changed", "used_up"} <= codes
    assert sorted(code for code in codes if not any(explains(rule, code) for rule in RULES.values())) == [], (
        f"Add each of these codes to `refusals` of the entry in {FOLDER} that a refused player should read."
    )


@pytest.mark.parametrize("ruleset", bundled_rulesets())
def test_each_game_has_an_entry_for_all_that_is_in_it(ruleset):
    game, ada = shared(ruleset)
    state = game.table.state
    for viewer in (GM, ada):
        every = entries(state, viewer)
        explained = {do for entry in every for do in entry.source.commands}
        theirs = [do for do in commands_of(state.ruleset) if viewer is GM or COMMANDS[do].players]
        assert [do for do in theirs if do not in explained] == [], (
            f"This game has these commands, but `when` in {FOLDER} hides their entries from {viewer}."
        )
        broken = re.compile(r"[{}]|\bNone\b(?! of| comes)|\bFalse\b|\bTrue\b|  | [.,;:]|^\[|^ |\(\)")
        assert [
            line
            for entry in every
            if entry.source.each not in ("cards", "hazards", "foes")
            for line in entry.paragraphs
            if broken.search(line)
        ] == []
        assert [entry.id for entry in every if not entry.paragraphs] == []
    assert sorted(state.ruleset.conditions.keys() - rule_texts().conditions.keys()) == [], (
        f"Say what each of these means, under [conditions] in {FOLDER}7-named.toml."
    )
    for condition in state.ruleset.conditions.values():
        assert text(game, ada, f"condition:{condition.label}")
    for name in state.ruleset.abilities:
        assert state.ruleset.ability(name).description in text(game, ada, f"ability:{name}") != ""


def test_every_link_and_entry_is_in_some_game():
    states = [shared(ruleset)[0].table.state for ruleset in bundled_rulesets()]
    ids = {entry.id for state in states for entry in entries(state, GM)}
    assert [id for rule in RULES.values() for id in rule.see if "{" not in id and id not in ids] == []
    assert [key for key, rule in RULES.items() if not rule.each and key not in ids] == []


@pytest.mark.parametrize(
    ("ruleset", "id", "has", "lacks"),
    [
        ("standard", "refreshing", "Athletics, Driving, Fleeing, Scuffling and Shooting", "time-out"),
        ("space-opera", "refreshing", "A time-out refills up to 4", "24 hours"),
        ("space-opera", "bleeding", "4 hours of care", "a day in hospital"),
        ("swords", "healing", "Each point of Bind Wounds gives someone else 2 Health", "Medic"),
        ("standard", "condition:Shaken", "Stability falls to 0", "cannot spend"),
        ("occult", "condition:Shaken", "cannot spend on investigative", "for good"),
        ("mythos", "track:Sanity", "Unmoored at 0 and Lost to the truth at −6", "It refills"),
        ("mythos", "ability:Shooting", "General", "Investigative"),
        ("spy", "ability:Network: Yuri", "never come back", "case ends"),
        ("spy", "drives", "regain 1 in one general pool", "regain 1 Stability"),
        ("standard", "building", "60 points for general abilities, and 22 for", "kit"),
        ("standard", "track:Stability", "Shrink", "grisly"),
        ("standard", "refusal:not_enough_points:test", "you cannot spend more than that", "Nothing was"),
        ("standard", "refusal:cannot_act:attack", "cannot fight while you are Seriously wounded", "Stitch"),
        ("time-travel", "refusal:no_room:stitch", "hold at most 3", "sheet"),
        ("standard", "refusal:one_edge:nothing", "The GM can overrule", "Edge"),
    ],
)
def test_an_entry_has_this_games_figures(ruleset, id, has, lacks):
    words = text(*shared(ruleset), id)
    assert has in words
    assert lacks not in words


def test_entries_follow_the_switches():
    game, ada = seated("quickshock")
    assert "Holding 3 Injuries" in text(game, ada, "final-card")
    game.do("set_switch", switch="forgiving", value=True)
    assert "Holding 4 Injuries" in text(game, ada, "final-card")
    game, ada = seated()
    assert [text(game, ada, id) for id in ("pushes", "called-shots", "tolls", "edges")] == [""] * 4
    game.do("set_switch", switch="pushes", value=3)
    assert "each case with 3" in text(game, ada, "pushes")
    assert text(game, ada, "spends") == ""


def test_a_game_of_her_own_is_explained_from_its_figures(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'extends = "standard"\n[conditions]\ncursed = { label = "Cursed {badly}", difficulty = 2, until = "scene" }\n'
        "[tracks.health]\nheals = 3\n[chase]\naway = 7\n"
    )
    game, ada = seated(load_ruleset(path), Juggling=2)
    assert "2 harder. It ends with the scene." in text(game, ada, "condition:Cursed {badly}")
    assert "someone else 3 Health" in text(game, ada, "healing")
    assert "at 7 they are away" in text(game, ada, "chases")
    assert "General" in text(game, ada, "ability:Juggling")


# Model-labelled: each question, with the entry that should come first.
QUESTIONS = {
    "standard": {
        "how do I heal": "healing",
        "run away": "fleeing",
        "out of points": "empty",
        "when do my points come back?": "refreshing",
        "who goes first": "fights",
        "initative": "fights",
        "stabilty": "ability:Stability",
        "atheltics": "ability:Athletics",
        "firearms": "ability:Shooting",
        "HURT": "condition:Hurt",
        "can I help someone": "helping",
        "am i dead": "condition:Dead",
        "reroll": "retry",
        "piggy": "helping",
        "xp": "improving",
        "do I have to roll for clues": "clues",
        "my friend is bleeding": "bleeding",
        "how much damage does a knife do": "damage",
        "sanity check": "track:Stability",
        "what is a hit treshold": "attacks",
    },
    "quickshock": {
        "how do I heal": "treating",
        "run away": "objectives",
        "out of points": "empty",
        "what's a push": "pushes",
        "tolls": "tolls",
        "how many injuries until I die": "final-card",
    },
    "one-2-one": {
        "how do I heal": "problems",
        "run away": "challenges",
        "edges": "edges",
        "setbak": "challenges",
    },
    "swords": {"grit": "defense:Morale"},
    "spy": {"heat": "counter:Heat", "headshot": "called-shots"},
}


@pytest.mark.parametrize("ruleset", QUESTIONS)
def test_a_question_finds_its_rule(ruleset):
    game, ada = shared(ruleset)
    for viewer in (ada, GM):
        found = {words: search_rules(game.table.state, viewer, words) for words in QUESTIONS[ruleset]}
        assert {words: rules and rules[0].id for words, rules in found.items()} == QUESTIONS[ruleset]


@pytest.mark.parametrize("words", ["", "  ", "?!", "zzzqqq", "回復", "stitches"])
def test_what_the_game_lacks_finds_nothing(words):
    game, ada = shared("standard")
    assert search_rules(game.table.state, ada, words) == []


def test_a_player_reads_nothing_of_the_gms_until_it_is_dealt():
    game, ada = seated("quickshock")
    game.add("Ben")
    before = msgspec.json.encode(entries(game.table.state, ada))
    game.do("write_card", title="Moth Lung", deck="injury", text="−1 to Physical tests.")
    game.do("write_foe", name="Moth Queen", escape=2, other=3, kill=4)
    game.do("write_hazard", name="Moth Dust", ability="Health", minor="Moth Lung", major="Moth Lung")
    game.do("set_counter", counter="Moths Hatched", to=2, secret=True)
    hers = {rule.title for rule in search_rules(game.table.state, GM, "moth")}
    assert hers >= {"Moth Lung", "Moth Queen", "Moth Dust", "Moths Hatched"}
    assert msgspec.json.encode(entries(game.table.state, ada)) == before
    game.do("give_card", who="Ben", card="Moth Lung")
    assert [rule.title for rule in search_rules(game.table.state, ada, "moth")] == ["Moth Lung"]
    assert "−1 to Physical tests" in text(game, ada, "card:Moth Lung")


def test_a_foes_powers_and_abilities_are_not_in_a_players_look_up():
    game, ada = seated("time-travel")
    before = entries(game.table.state, ada)
    game.add_foe("Thug", {"Moth Calling": 4})
    game.do("edit_character", who="Thug", hidden=False)
    game.do("give_card", who="Thug", card="Mastermind")
    assert entries(game.table.state, ada) == before
    assert text(game, GM, "ability:Moth Calling") and text(game, GM, "card:Mastermind")


def test_the_command_line_prints_the_best_and_names_the_rest():
    run = CliRunner().invoke
    printed = run(app, ["rule", "how", "do", "I", "heal"]).stdout
    assert printed.startswith("Healing\n") and "See also:" in printed
    [first, *_] = json.loads(run(app, ["rule", "concussed", "--ruleset", "quickshock", "--json"]).stdout)
    assert (first["title"], first["text"][:7]) == ("Concussed", "Injury.")
    missed = run(app, ["rule", "zzzqqq"])
    assert (missed.exit_code, "nothing on" in missed.stderr) == (1, True)
