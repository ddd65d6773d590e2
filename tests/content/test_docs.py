"""The tables and examples in the docs, held to the data."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.deck import SECTIONS
from coreclue.model.effect import Rule
from coreclue.model.ruleset import Switches

DOCS = Path(__file__).parents[2] / "docs"


def rows(page, heading):
    section = (DOCS / page).read_text(encoding="utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return [
        [cell.strip(" `") for cell in row.split("|")[1:-1]] for row in re.findall(r"(?m)^\| .*", section)
    ][1:]


def examples(page):
    return re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def needs_a_tap(rule):
    triggers = [each for each in (rule.on, rule.until, *rule.after) if each]
    triggers += [each.reset for each in triggers if each.reset]
    conditions = (rule.when, rule.unless, *(action.when for action in rule.actions()))
    tapped = any(each.story or each.spend or each.at == "choice" for each in triggers)
    return tapped or any(each and each.fact for each in conditions)


def column(card):
    rules = [each for rule in card.rules for each in rule.with_started()]
    if all(rule == Rule(remind=rule.remind) for rule in rules):
        return "text"
    return "tap" if any(map(needs_a_tap, rules)) else "automatic"


def counted_cards():
    cards = {key: card for name in bundled_rulesets() for key, card in load_ruleset(name).deck.cards.items()}
    for section, deck in (*SECTIONS.items(), ("all", None)):
        tally = Counter(column(card) for card in cards.values() if deck in (card.deck, None))
        if tally:
            yield [
                section.title(),
                *map(str, (tally.total(), tally["automatic"], tally["tap"], tally["text"])),
            ]


def test_the_counts_of_automatic_cards_are_those_of_the_decks():
    assert rows("cards.md", "How much is automatic") == list(counted_cards())


def test_every_ruleset_is_described():
    assert sorted(row[0] for row in rows("rules.md", "Rulesets")) == bundled_rulesets()


def test_every_switch_is_listed_with_its_default():
    defaults = {name: getattr(Switches(), name) for name in Switches.__struct_fields__}
    assert {name: json.loads(default) for name, default, _ in rows("rules.md", "Switches")} == defaults


@pytest.mark.parametrize(
    ("place", "base", "hazard"), [(0, "quickshock", "Burst Boiler"), (1, "standard", "Acid Bath")]
)
def test_the_example_cards_load(tmp_path, place, base, hazard):
    (tmp_path / "mine.toml").write_text(
        f'extends = "{base}"\n{examples("cards.md")[place]}', encoding="utf-8"
    )
    assert hazard in load_ruleset(tmp_path / "mine.toml").deck.hazards


def test_each_settings_games_counters_and_lists_are_named():
    page = (DOCS / "settings.md").read_text(encoding="utf-8")
    for each in (
        ruleset for ruleset in map(load_ruleset, bundled_rulesets()) if ruleset.name != ruleset.game
    ):
        cells = [f"`{each.name}`", *(", ".join(names) for names in (each.suits, each.counters, each.lists))]
        assert f"| {' | '.join(cells)} |".replace("  ", " ") in page
