"""Bringing a corrected file to a character who is at the table already. What the file leaves out stays as it is."""

from coreclue.exchange.import_result import ImportResult
from coreclue.model.character import Character, Sheet
from coreclue.model.commands.characters import EditCharacter
from coreclue.model.events import ItemsChanged
from coreclue.model.item import Item
from coreclue.model.names import fold
from coreclue.model.ruleset import Ruleset
from coreclue.rules import characters, pools
from coreclue.rules.play import Play

# The fields that a file can correct, and what the preview calls each.
_FIELDS = {
    "armor": "armor",
    "armor_against": "armor",
    "hit_threshold": "Hit Threshold",
    "weapons": "weapons",
    "weapon_abilities": "weapons",
    "minor": "dropping at 0 Health",
    "description": "description",
    "drive": "Drive",
    "templates": "occupation or other templates",
    "specialities": "specialities",
    "pattern": "Attack Pattern",
    "attack_bonus": "attack bonus",
    "attacks": "attacks",
    "alertness": "Alertness",
    "stealth": "Stealth",
}
_BLANK = Sheet("")


def _ratings(result: ImportResult, old: Character, new: Sheet) -> dict[str, int]:
    """The ratings that differ, under the character's names for them. An empty cell under an ability's heading is 0."""
    rules = result.ruleset
    given = {old.own(rules, name) or name: 0 for name in result.headings}
    given |= {old.own(rules, name) or name: rating for name, rating in new.ratings.items()}
    return {name: rating for name, rating in given.items() if rating != old.ratings.get(name, 0)}


def _pools(rules: Ruleset, old: Character, new: Sheet) -> dict[str, int]:
    """The pools that the file states and that differ, or would once they had moved with their ratings."""
    return {
        name: pool
        for name, pool in new.pools.items()
        if (pool, new.rating(rules, name)) != (old.pool(rules, name), old.rating(rules, name))
    }


def _written(old: Character, new: Sheet) -> dict[str, object]:
    given = {field: getattr(new, field) for field in _FIELDS}
    changed = {f: value for f, value in given.items() if value not in (getattr(_BLANK, f), getattr(old, f))}
    # Her notes may have grown at the table, so the file's are added to them.
    if lines := [line for line in new.notes.splitlines() if line not in old.notes]:
        changed["notes"] = "\n".join((old.notes, *lines)).strip()
    return changed


def _items(old: Character, new: Sheet) -> tuple[Item, ...]:
    """The file's possessions in place of those with the same names, beside any others."""
    return tuple({fold(item.key): item for item in (*old.items, *new.items)}.values())


def changes(result: ImportResult, old: Character, new: Sheet) -> list[str]:
    """What an update would change, in words."""
    rules, fields = result.ruleset, _FIELDS | {"notes": "your notes, added to"}
    return [
        *(f"{name} {old.rating(rules, name)} to {to}" for name, to in _ratings(result, old, new).items()),
        *(f"{name} pool {old.pool(rules, name)} to {to}" for name, to in _pools(rules, old, new).items()),
        *dict.fromkeys(fields[field] for field in _written(old, new)),
        *["possessions"] * (_items(old, new) != old.items),
    ]


def update(play: Play, result: ImportResult, new: Sheet) -> None:
    old = play.named(new.name)
    edit = EditCharacter(who=old.name, abilities=_ratings(result, old, new)).but(**_written(old, new))
    stated = _pools(play.ruleset, old, new)
    # A stated pool is moved last, so it must not cross a band on the way there.
    for name, pool in stated.items():
        if (by := new.rating(play.ruleset, name) - old.rating(play.ruleset, name)) < 0:
            pools.set_pool(play, old.id, name, pool - by, "adjust")
    characters.edit_character(edit, play)
    if (items := _items(old, new)) != old.items:
        play.emit(ItemsChanged(old.id, items))
    for name, pool in stated.items():
        pools.set_pool(play, old.id, name, pool, "adjust")
