"""Shows what was read from her files, and adds it to a table as one action."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from msgspec import structs

from coreclue.campaigns import import_updates
from coreclue.campaigns.archive import Archive, is_archive, read_archive
from coreclue.campaigns.import_columns import Column, Treatment, columns, with_columns
from coreclue.exchange.facts import facts
from coreclue.exchange.import_result import ImportResult, NewCharacter
from coreclue.model.attempt import GM
from coreclue.model.character import Harm
from coreclue.model.deck import Foe
from coreclue.model.errors import BadInput, Refusal
from coreclue.model.events import PushesChanged, Remark, RulesetChosen
from coreclue.model.names import counted, find, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.rules import characters
from coreclue.rules.decide import finish
from coreclue.rules.fights.arms import ability_for, armor_text, hit_threshold
from coreclue.store.log import Entry
from coreclue.table.table import Table
from coreclue.views.base import View

Role = Literal["pc", "foe", "skip", "update"]


class ImportedCharacter(View):
    name: str
    kind: Literal["pc", "foe"]
    ratings: dict[str, int]
    pools: dict[str, int]
    hit_threshold: int
    weapons: dict[str, int]
    armor: int | str
    alertness: int
    stealth: int
    specialities: dict[str, list[str]]
    cards: list[str]
    drive: str
    templates: list[str]
    pattern: list[int]
    attack_bonus: int | None
    attacks: int
    minor: bool
    # Those and the modifiers, in words.
    facts: dict[str, str]
    description: str
    notes: str
    # Somebody at the table has this name.
    taken: bool
    # The ability that each weapon will use, and what the armor stops where that depends on the harm.
    weapon_abilities: dict[str, str]
    armor_against: dict[Harm, int]
    # If the name is taken, what updating that character would change.
    changes: list[str] = []


class ImportedFoe(View):
    name: str
    escape: int
    other: int
    kill: int
    toll: int
    minor: str
    major: str


class ImportPreview(View):
    characters: list[ImportedCharacter]
    quickshock_foes: list[ImportedFoe]
    abilities: list[str]
    weapons: dict[str, int]
    cards: list[str]
    warnings: list[str]
    # For an archive, which stands alone: the campaign that it would make.
    campaign: str | None = None
    # A file looks like a whole mystery, which she may have meant to open as one.
    mystery: bool = False
    columns: list[Column] = []


def with_roles(result: ImportResult, roles: Mapping[str, Role]) -> ImportResult:
    """The result with her choices of who is an investigator, who a foe, who an update, and who is left out."""
    chosen = [(each, roles.get(each.sheet.name)) for each in result.characters]
    kept = [
        replace(each, updates=True)
        if role == "update"
        else replace(each, foe=role == "foe")
        if role
        else each
        for each, role in chosen
        if role != "skip"
    ]
    return replace(result, characters=kept)


def preview(
    read: ImportResult, state: State | None = None, chosen: Mapping[str, Treatment] = {}
) -> ImportPreview:
    result = with_columns(read, chosen)
    rules, here = result.rules(), {each.name: each for each in state.characters.values()} if state else {}

    def shown(new: NewCharacter) -> ImportedCharacter:
        taken = find(new.sheet.name, here)
        changes = import_updates.changes(result, here[taken], new.sheet) if taken else []
        return structs.replace(_character(new, rules, bool(taken)), changes=changes)

    return ImportPreview(
        [shown(each) for each in result.characters],
        [_foe(foe) for foe in result.quick_foes.values()],
        [ability.name for ability in result.abilities.values()],
        {name: weapon.damage for name, weapon in result.weapons.items()},
        [card.shown_title for card in result.cards.values()],
        result.warnings,
        mystery=result.mystery,
        columns=columns(read),
    )


def _character(new: NewCharacter, rules: Ruleset, taken: bool) -> ImportedCharacter:
    sheet = new.sheet
    used = {name: ability_for(rules, sheet, name) for name in sheet.weapons}
    arms = {
        "Attacks with": ", ".join(f"{ability} ({name})" for name, ability in used.items()),
        "Armor stops": armor_text(sheet) if sheet.armor_against else "",
    }
    return ImportedCharacter(
        sheet.name,
        "foe" if new.foe else "pc",
        sheet.ratings,
        sheet.ratings | sheet.pools,
        hit_threshold(rules, sheet),
        sheet.weapons,
        sheet.armor,
        sheet.alertness,
        sheet.stealth,
        {ability: list(kinds) for ability, kinds in sheet.specialities.items()},
        [card.shown_title for title in sheet.starting_cards if (card := rules.deck.card(title))],
        sheet.drive,
        list(sheet.templates),
        list(sheet.pattern),
        sheet.attack_bonus,
        sheet.attacks,
        sheet.minor,
        {label: text for label, text in arms.items() if text}
        | dict(facts(sheet))
        | {name: str(level) for name, level in sheet.counters.items()},
        sheet.description,
        sheet.notes,
        taken,
        used,
        sheet.armor_against,
    )


def _foe(foe: Foe) -> ImportedFoe:
    return ImportedFoe(foe.name, foe.escape, foe.other, foe.kill, foe.toll, foe.minor, foe.major)


def summary(result: ImportResult) -> str:
    added = [each for each in result.characters if not each.updates]
    foes = sum(each.foe for each in added)
    counts = {
        "investigator": len(added) - foes,
        "corrected sheet": len(result.characters) - len(added),
        "foe": foes + len(result.quick_foes),
        "new ability": len(result.abilities),
        "weapon": len(result.weapons),
        "card": len(result.cards),
    }
    words = [
        counted(number, noun).replace("abilitys", "abilities") for noun, number in counts.items() if number
    ]
    return listed(words) or "nothing"


def check(result: ImportResult) -> None:
    """Raises BadInput if the game cannot take it, or it would add nothing."""
    if result.quick_foes and not result.ruleset.system.harm_cards:
        name = next(iter(result.quick_foes))
        raise BadInput(f"{name} is a QuickShock foe, and this game has other rules. Nothing was imported.")
    if not result.characters and result.rules() == result.ruleset:
        raise BadInput(
            " ".join(["There is nothing here that the game does not have already.", *result.warnings[:3]])
        )


def bring_in(table: Table, result: ImportResult) -> None:
    """Adds all of it as one action, or raises BadInput and adds none."""
    check(result)

    def attempt() -> Entry:
        play = table._play(GM)
        play.emit(Remark("secret", f"Imported {summary(result)}."))
        if (rules := replace(result, ruleset=play.ruleset).rules()) != play.ruleset:
            play.emit(RulesetChosen(Document(rules)))
        for each in result.characters:
            try:
                if each.updates:
                    import_updates.update(play, result, each.sheet)
                else:
                    characters.add(play, each.sheet, foe=each.foe)
            except Refusal as refusal:
                raise BadInput(f"{each.place}: {refusal.message} Nothing was imported.") from None
            if each.pushes is not None and rules.switches.pushes and not each.foe:
                play.emit(PushesChanged(play.named(each.sheet.name).id, each.pushes, told=False))
        finish(play)
        return table._record(play, "action", f"Import {summary(result)}")

    table._settle(attempt)


def lone_archive(files: Mapping[str, bytes]) -> Archive | None:
    names = [name for name, content in files.items() if is_archive(content, name)]
    if names and len(files) > 1:
        raise BadInput(f"{names[0]} is a whole game, so import it by itself.")
    return read_archive(files[names[0]], names[0]) if names else None


def archive_preview(archive: Archive) -> ImportPreview:
    state = archive.table.state
    cast = [
        NewCharacter(each.but(starting_cards=tuple(card.title for _, card in each.hand)), each.foe, "")
        for each in state.characters.values()
    ]
    shown = [_character(each, state.ruleset, False) for each in cast]
    return ImportPreview(shown, [], [], {}, [], [], archive.title or state.mystery.title or "Untitled")
