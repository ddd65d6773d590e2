"""Loads the words of the rules look-up, from `rulebook/`.

In an entry, `{name}` is one of the figures in `views/rulebook/figures.py`, or of its subject in `subjects.py`.
Each line of `text` is a paragraph. One that starts `[this, not that]` is kept only where those figures hold, as
the whole entry is by `when`. `can flee` holds in a game with that command, and `has hurt` with that condition.
"""

import tomllib
from functools import cache
from importlib import resources

import msgspec

from coreclue.model.value import Value


class RuleText(Value):
    title: str
    text: str
    # Left out, its file's. An entry with none is found, but not listed.
    section: str = ""
    when: str = ""
    # It is written out once for each subject of this kind, such as "abilities".
    each: str = ""
    # What people would type to find it, with commas between.
    asked: str = ""
    # The commands and refusals that it explains. A refusal's code may end in *.
    commands: tuple[str, ...] = ()
    refusals: tuple[str, ...] = ()
    # The ids of related entries. Those that a game lacks are left out.
    see: tuple[str, ...] = ()


class RuleTexts(Value):
    rules: dict[str, RuleText] = {}
    conditions: dict[str, str] = {}
    track_words: dict[str, str] = {}
    section: str = ""


@cache
def rule_texts() -> RuleTexts:
    whole = RuleTexts()
    for file in sorted(resources.files("coreclue.content").joinpath("rulebook").iterdir(), key=str):
        if file.name.endswith(".toml"):
            part = msgspec.convert(tomllib.loads(file.read_text("utf-8").replace("'", "’")), RuleTexts)
            rules = {key: it.but(section=it.section or part.section) for key, it in part.rules.items()}
            whole = RuleTexts(
                whole.rules | rules, whole.conditions | part.conditions, whole.track_words | part.track_words
            )
    return whole
