"""Marks a reading against a model-labelled answer key. `python -m tests.mystery.marking FOLDER` prints the totals.

A clue is right when one clue holds its words and no other's, shares them, and has the right scene, ability, core mark
and cost. One that holds no key's words is invented. A spoiler is GM-only text, a second clue or a test's figure in what
is shared.
"""

import json
import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path

from coreclue.content.rulesets import load_ruleset
from coreclue.mystery.check.as_json import as_json
from coreclue.mystery.check.report import check
from coreclue.mystery.load import load_mystery


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text or "").casefold()))


def scene(title):
    return letters(re.sub(r"(?i)^((scene|node) \w+[:.]|\d+[.)]|(?-i:[A-Z])\. )? *(the )?", "", title or ""))


class Marks:
    """Counts of what the keys want, what was right and what was invented, by kind."""

    def __init__(self, files):
        self.wanted, self.right, self.invented = Counter(), Counter(), Counter()
        for file in files:
            key = json.loads(file.with_suffix(".key.json").read_text(encoding="utf-8"))
            self.rules = load_ruleset(key.get("ruleset", "standard"))
            mystery = load_mystery(file, self.rules).mystery
            read = as_json(mystery, check(mystery, self.rules))
            for mark in (self._scenes, self._clues, self._others):
                mark(key, read)

    def _count(self, kind, outcomes, invented=0):
        outcomes = list(outcomes)
        self.wanted[kind] += len(outcomes)
        self.right[kind] += sum(outcomes)
        self.invented[kind] += invented

    def _scenes(self, key, read):
        keyed = [each if isinstance(each, dict) else {"title": each} for each in key.get("scenes", [])]
        optional = set(map(scene, key.get("may_be_scenes", [])))
        wanted, got = ({scene(each["title"]) for each in side} for side in (keyed, read["scenes"]))
        self._count("scenes", (each in got for each in wanted), len(got - wanted - optional) if wanted else 0)
        pairs = key.get("links") or [
            (each["title"], to) for each in keyed for to in each.get("lead_outs", [])
        ]
        wanted = {(scene(source), scene(target)) for source, target in pairs}
        got = {(scene(each["title"]), scene(to)) for each in read["scenes"] for to in each["leads_to"]}
        extra = [link for link in got - wanted if wanted and optional.isdisjoint(link)]
        self._count("links", (link in got for link in wanted), len(extra))

    def _clues(self, key, read):
        keys, identity = key.get("clues", []), self.rules.identity

        def held(text):
            return [each for each in keys if letters(each["words"]) in letters(text)]

        def is_right(wanted):
            return any(
                held(clue["text"]) == held(clue["to_share"]) == [wanted]
                and (scene(clue["scene"]), clue["core"]) == (scene(wanted["scene"]), wanted["core"])
                and clue["cost"] == wanted.get("spend", clue["cost"])
                and (
                    not wanted["abilities"]
                    or set(map(identity, wanted["abilities"])) & set(map(identity, clue["abilities"]))
                )
                for clue in read["clues"]
            )

        self._count(
            "clues", map(is_right, keys), sum(not held(clue["text"]) for clue in read["clues"]) if keys else 0
        )
        self._count("core clues", (is_right(each) for each in keys if each["core"]))
        shared = [clue["to_share"] for clue in read["clues"]]
        offered = letters(" ".join(shared + [each["text"] for each in read["handouts"]]))
        self.invented["spoilers"] += sum(letters(secret) in offered for secret in key.get("gm_only", []))
        self.invented["spoilers"] += sum(
            len(held(text)) > 1 or bool(re.search(r"Difficulty \d", text)) for text in shared
        )

    def _others(self, key, read):
        titles = {each["id"]: each["title"] for each in read["scenes"]}
        called = read["tests"] + [each | {"scene": titles.get(each["scene"])} for each in read["challenges"]]

        def is_called(wanted):
            return any(
                (scene(test["scene"]), self.rules.identity(test["ability"]))
                == (scene(wanted["scene"]), self.rules.identity(wanted["ability"]))
                and wanted["difficulty"] in (None, test.get("difficulty") or 4)
                and wanted["loss"] in (None, test.get("loss"))
                for test in called
            )

        foes = {scene(each["name"]): each["ratings"].get("Health") for each in read["foes"]} | dict.fromkeys(
            map(scene, read["deck"]["foes"])
        )
        people = letters(" ".join(each["name"] for each in read["people"]))
        shown = letters(" ".join(each["text"] for each in read["handouts"]))
        self._count("tests", map(is_called, key.get("tests", [])))
        self._count(
            "foes",
            (
                any(
                    scene(f["name"]) in name and f["health"] in (None, health)
                    for name, health in foes.items()
                )
                for f in key.get("foes", [])
            ),
        )
        self._count(
            "people", (letters("".join(name.split()[-2:])) in people for name in key.get("people", []))
        )
        self._count("handouts", (letters(words) in shown for words in key.get("handouts", [])))
        sound = not any(finding["severity"] == "error" for finding in read["findings"])
        self._count("verdicts", [sound and read["verdict"] == key["verdict"]] if "verdict" in key else [])


if __name__ == "__main__":
    for suffix in (".md", ".pdf", ".txt"):
        if files := sorted(Path(sys.argv[1]).glob(f"*{suffix}")):
            marks = Marks(files)
            counts = (
                f"{kind} {marks.right[kind]}/{n} +{marks.invented[kind]}" for kind, n in marks.wanted.items()
            )
            print(suffix, *counts, f"spoilers {marks.invented['spoilers']}", sep=", ")
