"""Whatever she writes, it is read, checked and drawn, and none of her words is lost."""

import itertools
import random
import re
from xml.etree import ElementTree

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery, SourceFile
from coreclue.mystery.annotate import readings
from coreclue.mystery.load import parse_mystery
from coreclue.mystery.map.diagram import to_mermaid, to_svg
from coreclue.mystery.reload.match import match
from tests.mystery.notes import LOCK_KEEPER, RULES, checked, read

# Each @ becomes a word that is used nowhere else.
LINES = """\
# @
## @
## @ (Core)
### @
## Scene 3: The Mill
## The Weir (Finale)
## Background
## Investigators
## Revelations
## Handouts
### Handout: @
### Clues
### Core Clue: @
### Lead-Outs
Scene Type: Core
Scene Type: @
Lead-Outs: The Mill, @
Lead-In: The Weir (@)
→ The Mill
→ @
@ @.
@: @
**@**
    @
- @
  - @
1. @
- Law:
- **Law** (Core, "The Mill"): @
- **Law** (Core, "@"): @
- **@** (Core, @): @ -> @
- Law (Floating): @
- Law (needs: @) (reveals: @): @
- Law (@): @. A 1-point spend gives @ (@).
History: @ {#name}
A Difficulty 4 Athletics test @, or two Thugs @.
Abilities: Athletics 4, Health 5, @
Thug: Athletics 4, Health 6 (@), Hit Threshold 3
Hit Threshold: 3 @
Weapons: @ +1 @, @
Armor: @
Secret: @
> @
> [!note] @
> [!handout] @
> - Law: @
[^a]: **{ Law }**: @
[^b]: @
@[^a]
[@]: @
[@](@) and [[@|@]] and [[The Mill|@]]
<!-- @ -->
<b>@</b>
~~@~~
```
---
title: @
| @ | @ |
| Ability | Clue | Points to |⏎|-|-|-|
| @ | @ |⏎|-|-|
| Law | @ | @ | @ |
| Hit Threshold | 3 | @ |""".replace("⏎", "\v").split("\n")


def random_notes(rng, numbers):
    lines = (rng.choice(LINES) + rng.choice(["\n", "\n\n"]) for _ in range(rng.randint(1, 14)))
    return re.sub("@", lambda _: f"Zq{next(numbers)}x", "".join(lines).replace("\v", "\n"))


def use(mystery):
    report = checked(mystery, "Law", "History")
    ElementTree.fromstring(to_svg(mystery))
    to_mermaid(mystery)
    readings(mystery)
    assert match(mystery, mystery, ()).mystery == mystery
    assert msgspec.json.decode(msgspec.json.encode(mystery), type=Mystery) == mystery
    lines = {file.name: file.text.split("\n") for file in mystery.files}
    for edit in (edit for finding in report.findings for edit in finding.edits):
        assert lines[edit.file][edit.line - 1] == edit.old != edit.new


def test_no_word_of_the_notes_is_dropped():
    rng = random.Random(2)
    for _ in range(1200):
        numbers = itertools.count()
        files = [SourceFile(f"{n}.md", random_notes(rng, numbers)) for n in range(rng.choice([1, 1, 2]))]
        mystery = parse_mystery(files, RULES)
        written = "\n".join(file.text for file in files)
        shown = msgspec.json.encode(mystery.but(files=())).decode()
        assert [word for word in re.findall(r"Zq\d+x", written) if word not in shown] == [], written
        use(mystery)


def test_damaged_notes_never_fail():
    rng = random.Random(3)
    scraps = [
        *'*_`[](){}<>|#:;,-"“\n\t\\&!^0',
        "\n\n",
        "**",
        "[[",
        "]]",
        "<br>",
        " and ",
        "İ",
        "²",
        "٣",
        "\u2028",
    ]
    for _ in range(200):
        text = rng.choice([LOCK_KEEPER, random_notes(rng, itertools.count())])
        for _ in range(rng.randint(1, 30)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 0, 1, 9]) :]
        use(read(text))


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.text())
def test_any_text_at_all_is_read(text):
    use(read(text))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("word " * 1_000_001, "5 MB"),
        ("".join(f"## Room {n}\n" for n in range(5001)), "5,000 scenes"),
        (">" * 101 + " deep", "100 levels"),
        ("".join("  " * n + "- deep\n" for n in range(101)), "100 levels"),
    ],
    ids=["text", "scenes", "quotes", "lists"],
)
def test_notes_past_a_limit_are_refused_by_name(text, limit):
    with pytest.raises(BadInput, match=limit):
        read(text)


def test_a_hundred_levels_of_nesting_are_read():
    assert len(read("".join("  " * n + "- deep\n" for n in range(100))).scenes[0].notes) == 100
