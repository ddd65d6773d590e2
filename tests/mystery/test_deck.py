"""Her own cards, foes and hazards, the deck's names in her prose, and the bundled mysteries that use them."""

import random

import pytest

from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.deck import Adjustment
from coreclue.model.names import nearest
from coreclue.mystery.annotate import readings
from coreclue.mystery.check.report import check
from coreclue.mystery.load import declared_ruleset, load_mystery
from coreclue.mystery.reload.match import match
from coreclue.rules.building import tally
from coreclue.views.deck import deck_view
from tests.mystery.notes import alarms, at_the_yard, read, words
from tests.sitting import Sitting

BLOCK = """```toml
[injuries."Steamed"]
rules = [{ modify = -1 }]

[hazards."Burst Pipe"]
ability = "Athletics"
difficulty = 4
minor = "Nicked"
major = "Steamed"

[shocks."Damp"]
story = "It gets into everything."
```"""
PROFILE = (
    "**Numbers**: 3\n**Difficulty**: Superior (Escape 2, Other 4, Kill 7)\n"
    "**Difficulty Adjustments**: -1 if the lamps are lit; +1 for each furnace\n**Toll**: 2\n**Tags**: Human\n"
    "**Injuries, Minor and Major**: Nicked/Stabbed"
)
GAMES = {"the-glass-orchard": "quickshock", "the-late-edition": "one-2-one"}


def quick(body, rest=""):
    return at_the_yard(body, rest, "quickshock")


def linked(mystery):
    spans = (span for block in mystery.scenes[0].notes for span in block.spans)
    return [span.hazard or span.quick_foe for span in spans if span.hazard or span.quick_foe]


def test_a_toml_block_becomes_her_deck_and_leaves_her_notes():
    mystery = quick(f"Mind the **Burst Pipe**.\n\n{BLOCK}")
    assert list(mystery.deck.cards) == ["injury: Steamed", "shock: Damp"]
    assert (words(mystery.scenes[0].notes), linked(mystery)) == ("Mind the Burst Pipe.", ["Burst Pipe"])
    assert {(6, "Injury · Steamed"), (9, "Hazard · Burst Pipe")} <= {
        (r.line, r.text) for r in readings(mystery)
    }


def test_a_hazard_in_prose_may_be_wrapped_and_a_slip_in_its_wording_is_reported():
    prose = (
        "**Hazard: Weir** It roars. Avoided with\nAthletics at Difficulty 3. Failing does a die of damage."
    )
    hazard = at_the_yard(prose).deck.hazards["Weir"]
    assert (hazard.difficulty, hazard.notes) == (3, "It roars.")
    slip = at_the_yard(prose.replace("a die", "a lot"))
    assert ([d.code for d in slip.doubts], "a lot" in words(slip.scenes[0].notes)) == (["faulty-entry"], True)
    plain = at_the_yard("**Hazard: Weir.** It roars.")
    assert (plain.doubts, plain.deck.hazards) == ((), {})


def test_toml_that_is_no_deck_stays_as_code():
    mystery = quick('```toml\n[safe]\ncode = "1926"\n```')
    assert (mystery.doubts, "1926" in words(mystery.scenes[0].notes)) == ((), True)


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ('"Nicked"', '"Nickedd"', 7, 'Did you mean "Nicked"?'),
        ('"Athletics"', '"Athletcs"', 7, 'Did you mean "Athletics"?'),
        ("difficulty =", "dificulty =", 7, 'Did you mean "difficulty"?'),
        ("= 4", "= four", 9, "this is not TOML"),
        ("= 4", "= " + "[" * 2000, 7, "nested too deeply"),
        ("[hazards.", "[hazard.", 7, 'Did you mean "hazards"?'),
    ],
    ids=range(6),
)
def test_a_mistake_names_the_line_the_entry_and_the_fix_and_spares_the_rest(old, new, line, said):
    mystery = quick(BLOCK.replace(old, new))
    (doubt,) = mystery.doubts
    assert (doubt.severity, doubt.file, doubt.line) == ("error", "notes.md", line)
    assert doubt.message.startswith('"Burst Pipe"')
    assert said in doubt.message
    assert (len(mystery.deck.cards), mystery.deck.hazards) == (2, {})


def test_an_entry_that_needs_a_faulty_card_is_left_out_with_it():
    mystery = quick(BLOCK.replace("modify = -1", 'modify = -1, of = "Juggling"'))
    assert (list(mystery.deck.cards), mystery.deck.hazards) == (["shock: Damp"], {})
    assert "Mend that one first" in mystery.doubts[1].message


@pytest.mark.parametrize(
    "name", ["### Stokers\n\nSooty men.\n\n", "## Stokers\n", "**Stokers**\n", "Stokers\n\n"]
)
@pytest.mark.parametrize(
    "profile", [PROFILE, PROFILE.replace("**", "").replace("\n", "\n\n")], ids=["bold", "plain"]
)
def test_a_foe_profile_joins_the_deck_and_is_no_standard_foe(name, profile):
    mystery = quick("They meet the Stokers here.", name + profile)
    foe = mystery.deck.foes["Stokers"]
    assert (foe.escape, foe.other, foe.kill, foe.toll, foe.numbers) == (2, 4, 7, 2, "3")
    assert (foe.minor, foe.major, foe.rank, foe.notes) == ("Nicked", "Stabbed", "Superior", "Tags: Human")
    assert foe.adjustments == (
        Adjustment("the lamps are lit", -1),
        Adjustment("for each furnace", 1, each=True),
    )
    assert (mystery.foes, mystery.doubts, len(mystery.scenes), linked(mystery)) == ((), (), 3, ["Stokers"])


def test_a_rank_alone_takes_its_numbers_from_the_ruleset():
    foe = quick("### Stokers\n\nDifficulty: Superior\nInjuries: Nicked/Stabbed").deck.foes["Stokers"]
    assert (foe.escape, foe.other, foe.kill, foe.toll) == (3, 4, 6, 1)


def test_a_profile_with_no_numbers_is_reported_and_stays_in_her_notes():
    mystery = quick("### Stokers\n\nDifficulty: Nasty\nToll: 1")
    assert ([d.code for d in mystery.doubts], mystery.foes) == (["faulty-entry"], ())
    assert "Nasty" in words(mystery.scenes[0].notes)


@pytest.mark.parametrize(
    ("prose", "names"),
    [
        ("They risk Drowning, then **smoke inhalation**.", ["Drowning", "Smoke Inhalation"]),
        ('Call for "you tempt fate", then Drinking (Heavy).', ["You Tempt Fate", "Drinking (Heavy)"]),
        ("A Vengeful Ghost sets the **Dogs** on them.", ["Ghost, Vengeful", "Dogs"]),
        ('Hunger drove him. The dogs are drowning, and he says "hunger".', []),
        ("Then Some Person Who Spoke Is a Ghost, All Along. Run.", ["A Chat with the Dead"]),
        (
            'Call "realize that no cops help" or **think hard on the causes of war**.',
            ["No Help from the Police", "Brooding on the War"],
        ),
        ("They realize that the cops will help.", []),
        ("They drink at the Night Watch Tavern. ~~Sniper Fire~~", []),
    ],
)
def test_hazards_and_foes_are_linked_by_name_but_ordinary_words_are_not(prose, names):
    assert (linked(quick(prose)), linked(at_the_yard(prose))) == (names, [])


def test_in_a_game_of_pushes_spends_are_set_against_them():
    party = [Sheet("Ada", {"Law": 1, "History": 1, "Research": 1}), Sheet("Bo", {"History": 1})]
    report = check(quick("- **Law**, 3-point spend: The lease is void."), load_ruleset("quickshock"), party)
    assert [(spend.points, spend.pool) for spend in report.spends] == [(1, 2)]
    assert [(share.spends, share.pool) for share in report.characters] == [(1, 2), (0, 2)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# Case\n\nRules: QuickShock\n", "quickshock"),
        ("**Ruleset**: GUMSHOE One-to-One (two hours)\n", "one-2-one"),
        ('---\nruleset: "one-2-one"\n---\n', "one-2-one"),
        ("Rules: no running by the pool\n", None),
        ("\0\0\0", None),
    ],
)
def test_notes_may_name_their_ruleset(tmp_path, text, name):
    (tmp_path / "case.md").write_text(text)
    assert (declared_ruleset(tmp_path / "case.md"), declared_ruleset(tmp_path)) == (name, name)
    assert declared_ruleset(tmp_path / "missing.md") is None


@pytest.mark.parametrize(("name", "game"), GAMES.items())
def test_a_bundled_mystery_is_sound_for_its_own_legal_party(name, game):
    path, rules = bundled_mysteries()[name], load_ruleset(game)
    mystery = load_mystery(path, rules).mystery
    party = [each.sheet for each in mystery.investigators]
    report = check(mystery, rules, party)
    assert (declared_ruleset(path), report.verdict, alarms(report)) == (game, "solvable", [])
    assert (report.routes > 2, mystery.doubts) == (True, ())
    assert [tally(rules, sheet, len(party)).faults for sheet in party] == [()] * len(party)


@pytest.mark.parametrize(("name", "game"), GAMES.items())
def test_notes_with_lines_lost_cut_or_shuffled_never_crash(name, game):
    whole = (bundled_mysteries()[name].read_text(encoding="utf-8") + PROFILE).split("\n")
    pick, before = random.Random(6), read("\n".join(whole), game)
    for _ in range(15):
        lines = [line for line in whole if pick.random() > 0.2]
        for _ in range(40):
            line = pick.choice(whole)
            lines[pick.randrange(len(lines))] = (
                line[: pick.randrange(len(line) + 1)] if pick.random() < 0.5 else line
            )
        mystery = match(before, read("\n".join(lines), game), ()).mystery
        check(mystery, load_ruleset(game))
        readings(mystery)
        assert {each.scene for each in mystery.challenges} <= {"", *mystery.scene_by_id}


@pytest.mark.parametrize(
    ("after", "dealt"),
    [
        (" or takes the Shock card Unease.", ("Unease", "Unease")),
        (". Those who fail gain the Shock “Rats, Rats, Rats.”", ("Rats, Rats, Rats", "Rats, Rats, Rats")),
        (
            " or takes the Injury card Water in the Ears and flees.",
            ("Water in the Ears", "Water in the Ears"),
        ),
        (". On a failure, take the Minor Shock Unease or the Major Shock Dread.", ("Unease", "Dread")),
        (" to discard the Shock card Unease.", ("", "")),
        (" or takes a Shock Card.", ("", "")),
        (" or takes the Shock Unease and the Injury Nicked.", ("", "")),
    ],
)
def test_a_test_deals_the_cards_that_its_sentence_names(after, dealt):
    mystery = quick(f"Each makes a Difficulty 5 Composure test{after}")
    (test,) = [span.test for block in mystery.scenes[0].notes for span in block.spans if span.test]
    assert (test.minor, test.major) == dealt
    deck = load_ruleset("quickshock").deck.plus(mystery.deck)
    assert all(deck.card(title) for title in dealt if title)


def test_a_title_is_not_suggested_for_sharing_a_small_word():
    titles = ["Sucker for a Pretty Face", "Thrown Free of the Explosion"]
    assert [nearest(typed, titles) for typed in ("Head for Heights", "Water in the Ears")] == [None, None]
    assert nearest("sucker for pretty faces", titles) == titles[0]


def test_her_own_cards_foes_and_hazards_head_the_lists():
    foe = "### Vergers\n\n**Difficulty**: Weak\n**Injuries, Minor and Major**: Nicked/Stabbed\n"
    game = Sitting("quickshock", f"# Case\n\n## The Yard\n\nScene Type: Introduction\n\n{BLOCK}\n\n{foe}")
    game.do("write_card", title="Soaked", deck="injury", text="You drip.")
    lists = deck_view(game.table.state)
    assert [card.name for card in lists.cards[:3]] == ["Steamed", "Damp", "Soaked"]
    assert (lists.foes[0].name, lists.hazards[0].name) == ("Vergers", "Burst Pipe")
