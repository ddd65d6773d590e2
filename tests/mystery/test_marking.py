"""Saying what some words are: each edit reads back as what was asked for, and changes nothing else."""

import random
import re

import pytest

from coreclue.model.errors import BadInput
from coreclue.model.mystery import WrittenTest
from coreclue.mystery.edit.changes import changed
from coreclue.mystery.edit.marking import join_clues, mark, split_clue
from coreclue.mystery.edit.places import places_in, selected, text_of
from coreclue.mystery.load import parse_mystery
from coreclue.mystery.parse.meanings import Meaning
from coreclue.mystery.reload.match import match
from tests.mystery.notes import RULES, read, titles

NOTES = """# Case

## The Cottage
Scene Type: Introduction

Nora answers the door. **Reassurance** (core) gets her to admit that her uncle rowed out
every night. *Chemistry* shows that the last entry was written in river water. A summons from the surveyor marks the page.

- **Law** (Core, "The Mill"): The lease is forged. It was signed on a Sunday. {#lease}
- The cellar is [locked](cellar.md) and smells of `tar`.

> The clocks have all stopped at different hours.

| Ability | Clue |
|-|-|
| History | The house was a toll booth. |

## The Mill
Scene Type: Conclusion

The lame man waits by the wheel, and crossing to him is hard.
"""


def parse(files):
    return parse_mystery(files, RULES)


def after(mystery, changes):
    return parse(changed(mystery.files, changes))


def say(mystery, words, meaning):
    start = mystery.files[0].text.index(words)
    return after(mystery, mark(mystery, parse, "notes.md", start, start + len(words), meaning))


def without_notation(text):
    return re.sub(r"\]\{[^{}]*\}|[\[\]]", "", text)


def test_marked_words_are_a_clue_and_the_edit_is_small_and_readable():
    meaning = Meaning("clue", ("Law", "History"), core=True, leads_to=("The Mill",))
    mystery = say(read(NOTES), "A summons from the surveyor marks the page.", meaning)
    written = "[A summons from the surveyor marks the page.]{core clue; Law / History; leads to The Mill}"
    assert mystery.files[0].text == NOTES.replace("A summons from the surveyor marks the page.", written)
    clue = mystery.clues[2]
    assert (clue.abilities, titles(mystery, clue.leads_to)) == (("Law", "History"), ["The Mill"])
    assert [each.to_share for each in mystery.clues[1:3]] == [
        "The last entry was written in river water.",
        "A summons from the surveyor marks the page.",
    ]


def test_a_clue_that_is_marked_again_keeps_its_name_and_loses_its_old_price():
    mystery = say(
        read(NOTES),
        "The lease is forged. It was signed on a Sunday. {#lease}",
        Meaning("clue", ("Forgery",), cost=2),
    )
    clue = mystery.clues[2]
    assert (clue.abilities, clue.core, clue.cost, clue.name) == (("Forgery",), False, 2, "lease")
    assert clue.text == "The lease is forged. It was signed on a Sunday."


def test_a_test_a_person_and_a_handout_are_marked():
    mystery = say(read(NOTES), "crossing to him", Meaning("test", ("Athletics",), difficulty=5))
    mystery = say(mystery, "The lame man", Meaning("person"))
    mystery = say(mystery, "A summons from the surveyor marks the page.", Meaning("handout"))
    spans = mystery.scenes[1].notes[0].spans
    assert [(s.text, s.person or s.test) for s in spans if s.person or s.test] == [
        ("The lame man", "The lame man"),
        ("crossing to him", WrittenTest("Athletics", 5)),
    ]
    assert "A summons from the surveyor marks the page." in [handout.text for handout in mystery.handouts]


def test_just_prose_takes_away_a_clue_or_a_handout():
    mystery = say(
        read(NOTES), "*Chemistry* shows that the last entry was written in river water.", Meaning("prose")
    )
    mystery = say(mystery, "The clocks have all stopped at different hours.", Meaning("prose"))
    assert ([clue.abilities[0] for clue in mystery.clues], mystery.handouts) == (
        ["Reassurance", "Law", "History"],
        (),
    )


def test_a_found_clue_stays_found_when_it_is_split_and_when_it_is_joined():
    mystery = read(NOTES)
    lease = mystery.clues[2].id
    split = after(
        mystery,
        split_clue(mystery, parse, lease, NOTES.index("It was signed"), Meaning("clue", ("History",))),
    )
    assert [(c.abilities, c.core, c.text) for c in split.clues[2:4]] == [
        (("Law",), True, "The lease is forged."),
        (("History",), False, "It was signed on a Sunday."),
    ]
    matched = match(mystery, split, {lease})
    assert {lease, *matched.parts} == {clue.id for clue in matched.mystery.clues[2:4]}
    joined = after(mystery, join_clues(mystery, parse, mystery.clues[1].id, mystery.clues[0].id))
    assert (joined.clues[0].abilities, joined.clues[0].core, len(joined.clues)) == (
        ("Reassurance", "Chemistry"),
        True,
        3,
    )
    assert match(mystery, joined, {mystery.clues[1].id}).mystery.clues[0].id == mystery.clues[1].id


def test_a_clue_may_run_over_several_paragraphs():
    words = NOTES[NOTES.index("A summons") : NOTES.index(" It was signed")]
    clue = say(read(NOTES), words, Meaning("clue", ("Law",))).clues[2]
    assert clue.text.startswith("A summons")
    assert clue.text.endswith("The lease is forged.")


@pytest.mark.parametrize("words", ["The Cottage", "Introduction"])
def test_a_heading_or_a_field_cannot_be_marked(words):
    with pytest.raises(BadInput, match="words of a scene"):
        say(read(NOTES), words, Meaning("clue"))


def test_things_are_placed_in_the_file_and_a_selection_on_the_page_is_too():
    mystery = read(NOTES)
    clues = [NOTES[place.start : place.end] for place in places_in(mystery) if place.kind == "clue"]
    assert (clues[0][:13], clues[3]) == ("Reassurance**", "History | The house was a toll booth.")
    scene = mystery.scenes[0]
    shown = text_of(scene.notes[0])
    start, end = selected(mystery, scene, (0, shown.index("uncle")), (0, shown.index(" Chemistry")))
    assert NOTES[start:end] == "uncle rowed out\nevery night."


def test_any_run_of_markings_reads_back_and_leaves_the_rest_of_the_file_alone():
    rng, done = random.Random(1), 0
    for _ in range(30):
        mystery = read(NOTES)
        for _ in range(4):
            index = rng.randrange(2)
            scene = mystery.scenes[index]
            at = rng.choice([n for n, block in enumerate(scene.notes) if block.spans])
            words = list(re.finditer(r"\w+", text_of(scene.notes[at])))
            first = rng.randrange(len(words))
            last = rng.randrange(first, len(words))
            abilities = tuple(
                rng.sample(["Law", "Geology", "Salt of the Earth", "Cloudcraft"], rng.randrange(3))
            )
            clue = Meaning(
                "clue",
                abilities,
                False,
                rng.random() < 0.5,
                rng.randrange(3),
                ("The Mill",) * (not index and rng.randrange(2)),
            )
            meaning = rng.choice(
                [
                    clue,
                    clue,
                    Meaning("prose"),
                    Meaning("handout"),
                    Meaning("person"),
                    Meaning("test", ("Health",), difficulty=3),
                ]
            )
            start, end = selected(mystery, scene, (at, words[first].start()), (at, words[last].end()))
            mystery = after(mystery, mark(mystery, parse, "notes.md", start, end, meaning))
            assert without_notation(mystery.files[0].text) == without_notation(NOTES)
            assert _read_back(mystery, index, at, words[first], meaning), (
                mystery.files[0].text,
                words[first],
                meaning,
            )
            done += 1
    assert done == 120


def _read_back(mystery, index, at, word, meaning):
    """Whether the span that holds the first selected word is what was asked for."""
    blocks = [block for block in mystery.scenes[index].notes if block.spans and text_of(block) == word.string]
    assert blocks, mystery.files[0].text
    end, spans = 0, iter(blocks[0].spans)
    while end <= word.start():
        end += len((span := next(spans)).text)
    if meaning.kind == "clue":
        clue = mystery.clue_by_id[span.clue]
        said = (clue.abilities, clue.core, clue.cost, tuple(titles(mystery, clue.leads_to)))
        return said == (meaning.abilities, meaning.core, meaning.cost, meaning.leads_to)
    return {
        "prose": not (span.clue or span.test or span.person),
        "handout": not span.clue and any(word[0] in handout.text for handout in mystery.handouts),
        "person": bool(span.person),
        "test": span.test == WrittenTest("Health", 3),
    }[meaning.kind]
