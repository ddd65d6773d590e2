"""The known-answer files beside this one: a line with "case" starts a game, and the rest are commands."""

import json
from pathlib import Path

import pytest

from coreclue import Game


def cases():
    found = []
    for path in sorted(Path(__file__).parent.glob("*.jsonl")):
        for item in (
            json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()
        ):
            if "case" in item:
                found.append(pytest.param(item["ruleset"], [], id=f"{path.stem}: {item['case']}"))
            else:
                found[-1].values[1].append(item)
    return found


def part(actual, wanted):
    return {key: actual.get(key) for key in wanted}


@pytest.mark.parametrize(("ruleset", "steps"), cases())
def test_known_answer(ruleset, steps):
    game = Game(ruleset)
    for step in steps:
        expect = step.get("expect", {})
        reply = game.do({key: value for key, value in step.items() if key != "expect"})
        assert reply["ok"] == expect.get("ok", True), (step, reply.get("message"))
        for place, roll in enumerate(expect.get("rolls", [])):
            assert part(reply["rolls"][place], roll) == roll, step
        if "outcome" in expect:
            assert part(reply["outcome"], expect["outcome"]) == expect["outcome"], step
        if "waiting" in expect:
            assert {prompt["who"] for prompt in reply["waiting"]} == set(expect["waiting"]), step
        for name, character in reply["characters"].items():
            wanted = {
                check: by_name[name]
                for check, by_name in expect.items()
                if isinstance(by_name, dict) and name in by_name
            }
            for numbers in ("pools", "ratings"):
                assert part(character[numbers], wanted.get(numbers, {})) == wanted.get(numbers, {}), step
            assert set(wanted.get("is", [])) <= set(character["conditions"]), step
            assert not set(wanted.get("is_not", [])) & set(character["conditions"]), step
            if "pushes" in wanted:
                assert character["pushes"] == wanted["pushes"], step
            if "cards" in wanted:
                assert sorted(map(str.casefold, character["cards"])) == sorted(
                    map(str.casefold, wanted["cards"])
                ), step
