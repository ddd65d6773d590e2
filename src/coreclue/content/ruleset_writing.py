"""Writes a ruleset as a TOML file that extends a bundled one and says only what differs."""

from typing import Any

import msgspec
import tomlkit

from coreclue.content.rulesets import bundled_rulesets, catalogue_as_written, load_ruleset
from coreclue.model.deck import SECTIONS, Deck
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.model.value import Value

Table = dict[str, Any]

_HEADING = "# A game saved from the table. Drop it on your screen, or play it with: coreclue play --ruleset THIS-FILE\n\n"


def ruleset_file(ruleset: Ruleset) -> str:
    """A game that began as a file of hers extends whichever bundled one it is nearest to."""
    kin = [ruleset.name] if ruleset.name in bundled_rulesets() else bundled_rulesets()
    bases = (base for base in map(load_ruleset, kin) if base.game == ruleset.game)
    return _HEADING + min((tomlkit.dumps(_extending(base, ruleset)) for base in bases), key=len)


def _extending(base: Ruleset, ruleset: Ruleset) -> Table:
    apart = {field: getattr(base, field) for field in ("name", "catalogue", "deck")}
    data = {"extends": base.name} | _difference(base, ruleset.but(**apart))
    if catalogue := _catalogue(base, ruleset):
        # Without the whole list, a new entry would join it and a renamed one would take its old name back.
        data |= {"abilities": tomlkit.item(list(ruleset.abilities)).multiline(True), "catalogue": catalogue}
    return data | _deck(base.deck, ruleset.deck)


def _plain(value: object) -> Any:
    """As TOML can hold it. The trip through JSON makes lists of tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _entries(value: Value | Table) -> Table:
    if isinstance(value, dict):
        return value
    return {field.encode_name: getattr(value, field.name) for field in msgspec.structs.fields(value)}


def _difference(base: Value | Table, mine: Value | Table) -> Table:
    """What must be merged over `base` to give `mine`. `false` removes an entry."""
    old = _entries(base)
    changes: Table = {}
    for key, value in (dict.fromkeys(old) | _entries(mine)).items():
        if value == old.get(key):
            continue
        if isinstance(value, Value | dict) and isinstance(old.get(key), Value | dict):
            changes[key] = _difference(old[key], value)
        else:
            changes[key] = False if value is None else _plain(value)
    return changes


def _catalogue(base: Ruleset, ruleset: Ruleset) -> Table:
    changes: Table = {}
    left = {each.name: each for each in ruleset.catalogue}
    written = list(zip(catalogue_as_written(base.name).items(), base.catalogue, strict=True))
    # Those that have kept their names are paired first, since one may have split off under another's alias.
    for (key, fields), old in sorted(written, key=lambda pair: pair[1].name not in left):
        renamed = (each for each in left.values() if old.name in each.aliases or each.name == key)
        if mine := left.get(old.name) or next(renamed, None):
            del left[mine.name]
            if changed := _ability(old, mine, [key, *fields.get("aliases", ())]):
                changes[key] = changed
    for name, new in left.items():
        changes[name] = {field: value for field, value in _plain(new).items() if field != "name"}
    return changes


def _ability(old: Ability, mine: Ability, inherited: list[str]) -> Table:
    """Aliases add up, so only those that it does not inherit are written."""
    aliases = [alias for alias in mine.aliases if alias not in inherited]
    return _difference(old, mine.but(aliases=old.aliases)) | ({"aliases": aliases} if aliases else {})


def _deck(base: Deck, deck: Deck) -> Table:
    """Each entry that is new or changed, whole, since an entry of a deck replaces the inherited one."""
    sections, data = {name: section for section, name in SECTIONS.items()}, dict[str, Table]()
    for key, card in deck.cards.items():
        if card != base.cards.get(key):
            fields = {name: value for name, value in _plain(card).items() if name not in ("title", "deck")}
            data.setdefault(sections[card.deck], {})[card.title] = fields
    for section in ("foes", "hazards"):
        for name, entry in getattr(deck, section).items():
            if entry != getattr(base, section).get(name):
                data.setdefault(section, {})[name] = _plain(entry)
    return data
