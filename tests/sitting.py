"""A table in memory, with short ways to play at it."""

import random
from pathlib import Path

import msgspec

from coreclue.content.rulesets import load_ruleset
from coreclue.model.mystery import SourceFile
from coreclue.mystery.load import parse_mystery
from coreclue.store.log import MemoryLog
from coreclue.table.table import Table, begin
from coreclue.views.gm import gm_view
from coreclue.views.player import player_view

FIXTURES = Path(__file__).parent / "fixtures"


class Sitting:
    def __init__(self, ruleset="standard", notes=None, log=None, seed=1):
        rules = load_ruleset(ruleset) if isinstance(ruleset, str | Path) else ruleset
        self.log, self.now = log or MemoryLog(), 1000
        mystery = parse_mystery([SourceFile("notes.md", notes)], rules) if notes else None
        begin(self.log, rules, mystery, now=self.now)
        self.dice = random.Random(seed)
        self.table = Table(self.log, self.dice, lambda: self.now)

    def seat(self, name):
        return "gm" if name is None else self[name].id

    def __getitem__(self, name):
        return next(character for character in self.table.state.characters.values() if character.name == name)

    def send(self, do, seat=None, **fields):
        return self.table.do(
            self.seat(seat), {"do": do} | {name.rstrip("_"): value for name, value in fields.items()}
        )

    def do(self, do, seat=None, **fields):
        reply = self.send(do, seat, **fields)
        assert reply["ok"], reply["message"]
        return reply

    def refused(self, do, seat=None, **fields):
        before = self.table.history.last
        reply = self.send(do, seat, **fields)
        assert not reply["ok"]
        assert self.table.history.last is before
        return reply["message"]

    def add(self, name, pools=None, **ratings):
        abilities = {"Health": 8} | {ability.replace("_", " "): rating for ability, rating in ratings.items()}
        return self.do("add_character", name=name, abilities=abilities, pools=pools or {})

    def add_foe(self, name, abilities=None, **fields):
        return self.do(
            "add_foe", name=name, abilities={"Health": 6, "Scuffling": 6} | (abilities or {}), **fields
        )

    def pool(self, name, ability):
        return self[name].pools[ability]

    def conditions(self, name):
        return set(self.view()["characters"][name]["conditions"])

    def waiting(self):
        return [(prompt["who"], prompt["kind"]) for prompt in self.view()["prompts"]]

    def clue(self, words):
        return next(clue.id for clue in self.table.state.mystery.clues if words in clue.text)

    def view(self, seat=None):
        return msgspec.json.decode(self.sent(seat))

    def sent(self, seat=None):
        view = gm_view(self.table) if seat is None else player_view(self.table, self.seat(seat))
        return msgspec.json.encode(view).decode()
