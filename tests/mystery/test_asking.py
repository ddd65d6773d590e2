"""What the editor asks for: forms, links, dismissed findings and a new mystery, each read back."""

import random
import re
from contextlib import suppress
from functools import partial

import pytest

from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.exchange.paper.prose import spans_of
from coreclue.model.character import Sheet
from coreclue.model.deck import Hazard
from coreclue.model.effect import Action, Rule, Trigger
from coreclue.model.errors import BadInput
from coreclue.model.mystery import WrittenTest
from coreclue.mystery.check.report import check
from coreclue.mystery.edit import asking as ask
from coreclue.mystery.edit import things as new
from coreclue.mystery.edit.changes import changed
from coreclue.mystery.edit.places import text_of
from coreclue.mystery.edit.skeleton import PlannedReaction, Skeleton, TrailStep, written_skeleton
from coreclue.mystery.load import parse_mystery
from coreclue.mystery.parse.meanings import Meaning
from coreclue.rules.effects.reading import read_effects
from coreclue.views.editor import notes_reading
from tests.mystery.notes import FIXTURES, ROUGH, RULES, alarms, checked, found, read, titles, words
from tests.mystery.test_marking import _read_back, without_notation

NOTES = """# Case

## The Truth

The miller did it.

## The Yard

Scene Type: Introduction
Lead-Outs: The Mill (if they hurry), The Pond

Mud everywhere.

[The deed is forged.]{core clue; Law; leads to The Mill}

## The Pond

Scene Type: Alternate
Lead-In: The Yard

Ducks.

## The Mill

Scene Type: Conclusion
Lead-In: The Yard
"""
ODD = 'She said “no”, *twice* <b> & left [at 5] "fast" | C:\\den_1 😀.'
ODD_AS_READ = ODD.replace("[", "(").replace("]", ")")


def do(mystery, asking, game="standard"):
    parse = partial(parse_mystery, ruleset=load_ruleset(game))
    return parse(changed(mystery.files, asking.changes(mystery, parse)))


def inserted(thing, game="standard", near="Mud"):
    mystery = do(read(NOTES, game), ask.AskToInsert("notes.md", NOTES.index(near), thing), game)
    assert titles(mystery) == ["The Yard", "The Pond", "The Mill"]
    assert mystery.clues[-1].text == "The deed is forged."
    assert [doubt.message for doubt in mystery.doubts] == []
    return mystery


def test_a_clue_a_test_a_person_and_a_handout_are_inserted_with_her_words_whole():
    clue = inserted(new.NewWords(ODD, Meaning("clue", ("History",), cost=1)), near="The Yard").clues[0]
    assert (clue.text, clue.abilities, clue.cost) == (ODD_AS_READ, ("History",), 1)
    tested = inserted(new.NewWords("The climb", Meaning("test", ("Athletics",), difficulty=5)))
    assert tested.scenes[0].notes[2].spans[0].test == WrittenTest("Athletics", 5)
    assert [p.name for p in inserted(new.NewWords("old Meg", Meaning("person"), "a cook")).people] == [
        "old Meg"
    ]
    (handout,) = inserted(new.NewHandout("A note", f"# Come.\n{ODD}")).handouts
    assert (handout.title, handout.text) == ("A note", f"# Come.\n\n{ODD_AS_READ}")


def test_a_foe_is_inserted_in_a_standard_game():
    mystery = inserted(new.NewFoe("Bargee", {"Health": 6, "Scuffling": 4}, 4, "boat hook", 1, 2, "He limps."))
    (foe,) = mystery.foes
    sheet = foe.sheet
    assert (sheet.name, sheet.ratings, sheet.hit_threshold) == ("Bargee", {"Health": 6, "Scuffling": 4}, 4)
    assert (sheet.weapons, sheet.armor, foe.scene) == ({"boat hook": 1}, 2, mystery.scenes[0].id)


def test_a_foe_is_inserted_in_quickshock():
    foe = inserted(new.NewQuickFoe("Bargees", "Superior", "Nicked", "Stabbed", "Three"), "quickshock")
    assert [(f.name, f.kill, f.toll, f.major) for f in foe.deck.foes.values()] == [
        ("Bargees", 6, 1, "Stabbed")
    ]


@pytest.mark.parametrize("name", ["The “Chemistry” Lab", "St. Olave's: Core *Fire*", "run!", "Law"])
@pytest.mark.parametrize(
    ("game", "asked", "read_as"),
    [
        ("standard", {}, {"do": (Action(damage="die"),)}),
        ("standard", {"damage": -1, "notes": ODD}, {"do": (Action(damage="die - 1"),), "notes": ODD_AS_READ}),
        ("standard", {"damage": 12}, {"do": (Action(damage="die + 12"),)}),
        (
            "quickshock",
            {"minor": "Nicked", "major": "shock: Susceptible", "notes": "Difficulty rises."},
            None,
        ),
    ],
)
def test_a_hazard_is_inserted_as_prose_that_reads_back_exactly_and_can_be_tapped(game, asked, read_as, name):
    mystery = inserted(new.NewHazard(name, "Athletics", 5, **asked), game)
    assert mystery.deck.hazards == {name: Hazard(name, "Athletics", 5, **(read_as or asked))}
    assert [span.hazard or span.test for span in spans_of(mystery) if span.hazard or span.test] == [name]
    assert ("```" in mystery.files[0].text, len(mystery.clues)) == (False, 1)


@pytest.mark.parametrize(
    ("game", "deck", "title", "ends"),
    [
        ("quickshock", "shock", "Soaked", "scene"),
        ("one-2-one", "problem", "Soaked", "fight"),
        ("standard", "affliction", "St. Olave's: Core *Fire*", "session"),
        ("standard", "gear", "“Law”, Jr.", "scene"),
        ("quickshock", "gear", "Minor", "fight"),
        ("one-2-one", "perk", "run!", "session"),
    ],
)
def test_a_card_is_inserted_as_prose_that_reads_back_exactly(game, deck, title, ends):
    mystery = inserted(new.NewCard(title, deck, ODD, True, -1, "Athletics", ends), game)
    (card,) = mystery.deck.cards.values()
    assert (card.title, card.deck, card.continuity) == (title, deck, True)
    assert ("```" in mystery.files[0].text, len(mystery.clues)) == (False, 1)
    effects = read_effects(card.story, load_ruleset(game))
    assert effects.unread == (ODD_AS_READ,)
    assert effects.rules == (
        Rule(modify=-1, of=("Athletics",)),
        Rule(on=Trigger(at=f"{ends} end"), do=(Action(simply="discard"),)),
    )


@pytest.mark.parametrize("story", ["Run!", "It says “Run.”", "It says “run”", "A lamp (lit)"])
@pytest.mark.parametrize("modify", [0, 2])
def test_however_a_cards_story_ends_what_follows_it_is_read(story, modify):
    (card,) = inserted(new.NewCard("Lamp", "gear", story, True, modify)).deck.cards.values()
    effects = read_effects(card.story, load_ruleset())
    assert (card.continuity, [rule.modify for rule in effects.rules]) == (True, [modify] * bool(modify))
    assert [each.rstrip(".") for each in effects.unread] == [story]


@pytest.mark.parametrize("line", ["**Gear:** a rope.", "**Gear: a rope.**", "**Rope (gear)** is sold here."])
def test_a_mention_of_gear_is_no_card(line):
    assert read(NOTES.replace("Ducks.", f"{line}\n\nDucks.")).deck.cards == {}


@pytest.mark.parametrize(("advance", "hold"), [(8, 4), (5, 4), (6, 6)])
def test_a_challenge_is_inserted_in_one_2_one(advance, hold):
    outcomes = (
        new.NewOutcome("You cross", "Unbreakable"),
        new.NewOutcome(),
        new.NewOutcome("", "Twisted Ankle"),
    )
    thing = new.NewChallenge("The Weir", "Athletics", advance, hold, *outcomes, "Torn Clothing")
    (made,) = inserted(thing, "one-2-one").challenges
    assert (made.name, made.ability, made.advance) == ("The Weir", "Athletics", advance)
    assert made.hold == (hold if hold < advance else None)
    assert (made.gains["setback"], made.extra_problem) == (("Twisted Ankle",), "Torn Clothing")


@pytest.mark.parametrize(
    ("thing", "near", "why"),
    [
        (new.NewWords("A deed.", Meaning("clue")), "miller", "cursor in a scene"),
        (new.NewWords(" ", Meaning("clue")), "Mud", "Write its words"),
        (new.NewCard("Lamp", "gear", modify=10), "Mud", "from −9 to 9"),
        (new.NewHazard("Race", "Athletics", 4, "Nickd", "Stabbed"), "Mud", 'Did you mean "Nicked"'),
    ],
)
def test_what_would_not_read_back_is_refused(thing, near, why):
    with pytest.raises(BadInput, match=why):
        inserted(thing, "quickshock", near)


def test_one_link_is_added_and_taken_away_and_her_remarks_stay():
    mystery = read(NOTES)
    yard, pond, mill = (scene.id for scene in mystery.scenes)
    linked = do(mystery, ask.AskToLink(pond, mill))
    assert (linked.scenes[1].leads_to, alarms(checked(linked))) == ((mill,), [])
    assert (
        "Lead-Outs: The Mill (if they hurry)\n" in do(linked, ask.AskToLink(yard, pond, False)).files[0].text
    )
    cut = do(linked, ask.AskToLink(yard, mill, False))
    assert (cut.scenes[0].leads_to, cut.clues[0].leads_to) == ((pond,), ())
    assert do(cut, ask.AskToLink(yard, mill)).scenes[0].leads_to == (pond, mill)


def test_a_new_link_takes_away_none_that_only_prose_made():
    mystery = read((FIXTURES.parent / "scenarios" / "thursday-notes.md").read_text(encoding="utf-8"))
    links = {(scene.id, target) for scene in mystery.scenes for target in scene.leads_to}
    for target in mystery.scenes[4:6]:
        new_link = (mystery.scenes[0].id, target.id)
        scenes = do(mystery, ask.AskToLink(*new_link)).scenes
        assert {(scene.id, id) for scene in scenes for id in scene.leads_to} >= {*links, new_link}


def test_a_scene_is_added_with_its_link_and_removed_with_it():
    mystery = read(NOTES)
    yard = mystery.scenes[0].id
    added = do(mystery, ask.AskToAddScene("The Weir", "alternate", after=yard, led_from=yard))
    assert titles(added, added.scenes[0].leads_to) == ["The Mill", "The Pond", "The Weir"]
    assert alarms(checked(added)) == []
    assert do(added, ask.AskToRemove(added.scenes[1].id)).files == mystery.files


def test_links_follow_a_heading_that_she_has_retyped():
    line = NOTES.split("\n").index("## The Mill") + 1
    typed = read(NOTES.replace("## The Mill", "## The *Old* Granary"))
    followed = do(typed, ask.AskToFollowHeading("notes.md", line, "## The Mill"))
    assert followed.files[0].text == typed.files[0].text.replace("The Mill", "The Old Granary")
    assert (
        ask.AskToFollowHeading("notes.md", 3, "## Truth").changes(
            typed, partial(parse_mystery, ruleset=RULES)
        )
        == []
    )


@pytest.mark.parametrize(
    "text", [ROUGH, NOTES.replace("Law;", "Lore; 2 points;").replace(", The Pond", ", A -- Z")]
)
def test_any_finding_can_be_meant_and_no_other_goes_with_it(text):
    mystery = read(text)
    findings = checked(mystery, "History", "Law").findings
    assert len(findings) > 2
    for finding in findings:
        meant = do(mystery, ask.AskToMean(finding))
        assert [f for f in findings if f != finding] == list(checked(meant, "History", "Law").findings)
        assert (meant.scenes, do(meant, ask.AskToMean(finding)).files) == (mystery.scenes, meant.files)


def test_a_meant_finding_stays_meant_when_lines_move_and_its_scene_is_renamed():
    mystery = read(NOTES + "\n## The Loft\n\nScene Type: Alternate\n")
    meant = do(mystery, ask.AskToMean(*found(checked(mystery), "unreachable-scene")))
    renamed = do(
        read(meant.files[0].text.replace("Ducks.", "Ducks.\n\nGeese.")),
        ask.AskToRename(meant.scenes[3].id, "The Attic"),
    )
    assert (titles(renamed)[3], found(checked(renamed), "unreachable-scene")) == ("The Attic", [])


def test_a_marked_clue_is_made_free_by_its_findings_repair():
    mystery = read(NOTES.replace("Law;", "Law; 2 points;"))
    (finding,) = found(checked(mystery), "core-clue-costs-points")
    (clue,) = do(mystery, ask.AskToAccept(finding.edits[0])).clues
    assert (clue.cost, clue.abilities) == (0, ("Law",))


@pytest.mark.parametrize("game", bundled_rulesets())
@pytest.mark.parametrize("filled", [False, True])
def test_a_new_mystery_is_solvable_in_every_game_however_little_she_answers(game, filled):
    ruleset = load_ruleset(game)
    ability = next(name for name in ruleset.abilities if ruleset.ability(name).investigative)
    steps = tuple(
        TrailStep(title, ODD, (ability,)) for title in ("Hook", "Dr. No's, Ltd", "Clues", "The *Pit*")
    )
    plan = Skeleton("Next", game, ODD, f"## {ODD}", steps, (PlannedReaction("Seen", ODD),), "The End", ODD)
    mystery = read(written_skeleton(plan if filled else Skeleton(trail=(TrailStep(),) * 4), ruleset)[1], game)
    report = check(mystery, ruleset)
    assert (report.verdict, len(report.route), len(mystery.clues), alarms(report)) == ("solvable", 5, 4, [])
    if filled:
        assert ODD_AS_READ in words(mystery.scenes[0].notes)
        assert [(each.trigger, each.text) for each in mystery.reactions] == [("Seen", ODD_AS_READ)]


def test_a_new_mystery_with_one_title_twice_is_refused_by_that_title():
    with pytest.raises(BadInput, match='"the mill" is the title of another'):
        written_skeleton(Skeleton(trail=(TrailStep("Yard"), TrailStep("Mill"), TrailStep("the mill"))), RULES)


def test_the_reading_says_who_has_waited_for_a_clue_and_which_clue_to_change():
    steps = tuple(TrailStep(title, f"{title} deed.", ("Law",)) for title in ("Yard", "Pond", "Loft"))
    mystery = read(written_skeleton(Skeleton(trail=steps), RULES)[1])
    party = [Sheet("Ada", {"Law": 1}), Sheet("Ines", {"Flattery": 1, "Health": 4})]
    reading = notes_reading(mystery, RULES, party, "")
    views = {view.finding.code: view for view in reading.findings}
    waiting = views["no-clue-lately"].finding
    assert waiting.message == 'Ines has no clue in the 3 scenes from "Yard" to "Loft". Ines has Flattery.'
    assert (views["single-holder"].repair, views["single-holder"].clue) == (
        "change_clue",
        mystery.clues[0].id,
    )
    assert (reading.detail, [each.title for each in reading.background]) == (
        "1 route. It stops if Ada is away.",
        ["The Truth"],
    )
    assert [len(scene.field_lines) for scene in reading.scenes] == [2, 2, 2, 1]
    after = notes_reading(do(mystery, ask.AskToMean(waiting)), RULES, party, "")
    assert len(after.findings) == len(views) - 1


@pytest.mark.parametrize("text", ["", "#", "## Yard", NOTES, ROUGH], ids=len)
def test_whatever_is_asked_of_any_text_is_done_or_refused(text):
    mystery, rng, done = read(text), random.Random(text), 0
    ids = [*(scene.id for scene in mystery.scenes), "gone"]
    for _ in range(5):
        file = rng.choice(["notes.md"] * 5 + ["other.md"])
        start, end = sorted(rng.randrange(len(text) + 9) for _ in range(2))
        on_page = ask.WordsOnPage(rng.choice(ids), ask.PlaceOnPage(0, start), ask.PlaceOnPage(end % 9, end))
        words = rng.choice([ask.WordsInFile(file, start, end), on_page])
        for asking in (
            ask.AskToMark(words, Meaning("clue"), whole_clue=bool(end % 2)),
            ask.AskToSplit(words),
            ask.AskToJoin(words),
            ask.AskToInsert(file, start, new.NewFoe("Thug", {"Health": 4, "Scuffling": 2})),
            ask.AskToAddScene("Weir", led_from=rng.choice([*ids, ""])),
            ask.AskToFollowHeading(file, start % 12, "## Old"),
            ask.AskToRemove(rng.choice(ids)),
            ask.AskToLink(rng.choice(ids), rng.choice(ids), bool(end % 2)),
        ):
            with suppress(BadInput):
                done += bool(notes_reading(do(mystery, asking), RULES, (), "").verdict)
    assert done


@pytest.mark.parametrize(
    "file",
    [
        FIXTURES.parent / "scenarios" / "harbour.md",
        FIXTURES / "lock-keeper.md",
        FIXTURES / "rough-notes.md",
        bundled_mysteries()["the-salt-ledger"],
    ],
    ids=lambda file: file.name,
)
def test_any_selection_on_a_scene_page_reads_back_as_what_she_said_and_no_other_letter_changes(file):
    text = file.read_text(encoding="utf-8")
    mystery, rng = read(text), random.Random(file.name)
    blocks = [
        (index, at)
        for index, scene in enumerate(mystery.scenes)
        for at, block in enumerate(scene.notes)
        if block.kind in ("paragraph", "item") and len(text_of(block).split()) > 5 and not block.box
        if not text_of(block).startswith("![[")
    ]
    for _ in range(4):
        index, at = rng.choice(blocks)
        scene = mystery.scenes[index]
        shown = list(re.finditer(r"[^\W_]+", text_of(scene.notes[at])))
        first, last = sorted(rng.choices(shown, k=2), key=lambda word: word.start())
        clue = Meaning(
            "clue", ("Law",), False, rng.random() < 0.5, rng.randrange(2), (mystery.scenes[-1].title,)
        )
        others = [Meaning(kind) for kind in ("prose", "handout", "person")]
        meaning = rng.choice([clue, clue, *others, Meaning("test", ("Health",), difficulty=3)])
        after = do(
            mystery,
            ask.AskToMark(
                ask.WordsOnPage(
                    scene.id, ask.PlaceOnPage(at, first.start()), ask.PlaceOnPage(at, last.end())
                ),
                meaning,
            ),
        )
        now = after.files[0].text
        assert without_notation(now) == without_notation(text)
        assert sum(a != b for a, b in zip(text.split("\n"), now.split("\n"), strict=True)) <= 2
        assert _read_back(after, index, at, first, meaning), (first, last, meaning)


@pytest.mark.parametrize(
    ("game", "deck", "thing"),
    [
        ("quickshock", "shock", new.NewHazard("The Hum", "Composure", 4, "Earworm", "Shaken")),
        ("quickshock", "injury", new.NewQuickFoe("Vergers", "Weak", "Earworm", "Stabbed")),
        ("one-2-one", "problem", new.NewChallenge("Mast", "Cool", 5, 3, *[new.NewOutcome()] * 3, "Earworm")),
    ],
)
def test_a_card_that_no_deck_has_is_written_with_the_thing_that_deals_it(game, deck, thing):
    cards = (new.NewCard("Earworm", deck, "You hum"),)
    mystery = do(read(NOTES, game), ask.AskToInsert("notes.md", NOTES.index("Mud"), thing, cards), game)
    assert [(card.deck, card.story) for card in mystery.deck.cards.values()] == [(deck, "You hum.")]
    assert (thing.count(mystery), mystery.doubts) == (1, ())
    assert "You hum" not in repr((mystery.challenges, mystery.deck.foes))
