"""The look-up's entries as one viewer may read them at one table, and the ways of finding them."""

import re
from collections import ChainMap
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from coreclue.content.rule_texts import RuleText, rule_texts
from coreclue.model.names import fold
from coreclue.model.reuse import reused
from coreclue.model.state import State
from coreclue.views.base import View
from coreclue.views.rulebook.figures import figures
from coreclue.views.rulebook.search import Findable, Index
from coreclue.views.rulebook.subjects import ability_name, subjects
from coreclue.views.viewers import Gm, Viewer

_LINE = re.compile(r"(?:\[(.*?)\] )?(.*)")
# What answers a refusal that no entry of this game explains.
_ANY_REFUSAL = "overruling"


class RuleLink(View):
    # Such as "healing" or "ability:Athletics".
    id: str
    title: str


class RuleView(RuleLink):
    paragraphs: list[str]
    see: list[RuleLink]


class RuleSection(View):
    title: str
    rules: list[RuleLink]


class Entry(NamedTuple):
    id: str
    title: str
    paragraphs: list[str]
    asked: list[str]
    see: list[str]
    source: RuleText


def _holds(facts: str, values: Mapping[str, object]) -> bool:
    def holds(fact: str) -> bool:
        if fact.startswith("not "):
            return not holds(fact.removeprefix("not "))
        return bool(values.get(fact) if fact.startswith(("can ", "has ")) else values[fact])

    return all(map(holds, filter(None, facts.split(", "))))


def _written_out(id: str, rule: RuleText, values: Mapping[str, object]) -> Entry:
    lines = (line.groups("") for line in _LINE.finditer(rule.text))
    text = "\n".join(words.format_map(values) for facts, words in lines if _holds(facts, values))
    return Entry(
        id,
        rule.title.format_map(values),
        list(filter(None, text.splitlines())),
        rule.asked.format_map(values).split(", "),
        [other.format_map(values) for other in rule.see],
        rule,
    )


@reused(16)
def entries(state: State, viewer: Viewer) -> list[Entry]:
    values, kinds = figures(state) | {"gm": isinstance(viewer, Gm)}, subjects(state, viewer)
    found: list[Entry] = []
    for key, rule in rule_texts().rules.items():
        if rule.each:
            found += (
                _written_out(f"{key}:{it['name']}", rule, ChainMap(it, values)) for it in kinds[rule.each]
            )
        elif _holds(rule.when, values):
            found.append(_written_out(key, rule, values))
    return found


@reused(16)
def _index(every: list[Entry]) -> Index:
    return Index(
        [Findable(it.title, it.asked, it.paragraphs, listed=bool(it.source.section)) for it in every]
    )


def _shown(chosen: list[Entry], every: list[Entry]) -> list[RuleView]:
    links = {entry.id: RuleLink(entry.id, entry.title) for entry in every}
    return [
        RuleView(it.id, it.title, it.paragraphs, [links[id] for id in dict.fromkeys(it.see) if id in links])
        for it in chosen
    ]


def contents(state: State, viewer: Viewer) -> list[RuleSection]:
    sections: dict[str, list[RuleLink]] = {}
    for entry in entries(state, viewer):
        sections.setdefault(entry.source.section, []).append(RuleLink(entry.id, entry.title))
    return [RuleSection(title, rules) for title, rules in sections.items() if title]


def search_rules(state: State, viewer: Viewer, words: str) -> list[RuleView]:
    """Best first."""
    every = entries(state, viewer)
    return _shown([every[place] for place in _index(every).search(words)], every)


def linked_rules(state: State, viewer: Viewer, id: str) -> list[RuleView]:
    """What a link leads to. Besides an entry's id, it may be "refusal:CODE:COMMAND"."""
    every, (kind, _, name) = entries(state, viewer), id.partition(":")
    if kind == "refusal":
        code, _, command = name.partition(":")
        return _shown(_explaining(every, code, command), every)
    wanted = fold(f"{kind}:{ability_name(state.ruleset, name)}" if kind == "ability" else id)
    return _shown([entry for entry in every if fold(entry.id) == wanted], every)


def explains(rule: RuleText, code: str) -> bool:
    return any(fnmatchcase(code, pattern) for pattern in rule.refusals)


def _explaining(every: list[Entry], code: str, command: str) -> list[Entry]:
    """The entries that explain both the refusal and the command; or else the refusal's, and then the command's."""
    of_code = [entry for entry in every if explains(entry.source, code)]
    of_command = [entry for entry in every if command in entry.source.commands]
    both = [entry for entry in of_code if entry in of_command]
    return both or of_code + of_command or [entry for entry in every if entry.id == _ANY_REFUSAL]
