"""Imports the stat blocks and write-ups in a text. The reading itself is in `coreclue.statblocks`."""

import re
from dataclasses import replace

from coreclue.exchange.import_result import MAX_CHARACTERS, MAX_NAME, ImportResult
from coreclue.model.deck import Foe
from coreclue.model.effect import Card, DeckName
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, find, fold
from coreclue.model.ruleset import Ability
from coreclue.rules.fights.arms import hit_threshold
from coreclue.statblocks.blocks import rated_in
from coreclue.statblocks.fields import RATINGS
from coreclue.statblocks.lines import is_group
from coreclue.statblocks.markup import read_lines
from coreclue.statblocks.quickshock import FIGURES, is_profile, read_profile
from coreclue.statblocks.ratings import items
from coreclue.statblocks.sheet import Reading
from coreclue.statblocks.writeups import Writeup, find_writeups, read_writeup

_OF_FOES = {"alertness", "stealth", "figure", "pattern", "attack_bonus", "offense", "minor"}
_OF_INVESTIGATORS = {"drive", "occupation", "cards", "pushes"}


def read_stat_blocks(text: str, file: str, result: ImportResult) -> int:
    """Adds every character and QuickShock foe in the text, and gives their number."""
    found = 0
    for writeup in find_writeups(read_lines(text), result.ruleset):
        add = _add_profile if is_profile(writeup.fields) else _add_character
        found += add(writeup, file, result)
    if challenge := re.search(r"(?im)^\W{0,6}advance \d+\+", text):
        line = text.count("\n", 0, challenge.start()) + 1
        result.warn(
            f"{file}, line {line}", "Challenges are read from a mystery’s notes, so paste this there."
        )
    return found


def _name(writeup: Writeup, place: str, result: ImportResult) -> str:
    if not writeup.name:
        result.warn(place, 'this has no name above it, so it is called "Unnamed".')
    return writeup.name or "Unnamed"


def _add_character(writeup: Writeup, file: str, result: ImportResult) -> bool:
    place, keys = f"{file}, line {writeup.line}", {each.key for each in writeup.fields}
    named = replace(writeup, name=writeup.name or "Unnamed")
    readings = read_writeup(named, result.ruleset, open_after_figures=False)
    # A rulebook's prose also lists abilities, but gives them no numbers.
    labelled = "hit_threshold" in keys or any(each.label for each in writeup.fields if each.key in RATINGS)
    if len(rated_in(writeup.fields)) < (1 if labelled else 2):
        if readings[0].sheet.hit_threshold is not None:
            result.warn(
                place, f"{writeup.name or 'this'} has a Hit Threshold but no abilities, and is left out."
            )
        return False
    _name(writeup, place, result)
    foe = bool(keys & _OF_FOES) or not (readings[0].investigative or keys & _OF_INVESTIGATORS)
    for reading in readings:
        for problem in reading.problems:
            if problem.grave:
                raise BadInput(f"{file}, line {problem.line}: {problem.what}")
            result.warn(f"{file}, line {problem.line}", problem.what)
        _add_sheet(reading, writeup, foe, place, result)
    return True


def _add_sheet(reading: Reading, writeup: Writeup, foe: bool, place: str, result: ImportResult) -> None:
    sheet, rules, above = reading.sheet, result.ruleset, writeup.above
    for name in reading.investigative:
        if not rules.known(name):
            result.abilities.setdefault(fold(name), Ability(name, "investigative"))
    if sheet.hit_threshold == hit_threshold(rules, sheet.but(hit_threshold=None)):
        sheet = sheet.but(hit_threshold=None)
    lists = [each for each in reading.remarks if each.key == "cards"]
    titles = [
        title
        for each in lists
        for title in ([each.value] if rules.deck.card(each.value) else items(each.value))
    ]
    notes = [line for line in sheet.notes.split("\n") if line not in [each.whole for each in lists]]
    sheet = sheet.but(starting_cards=tuple(t for t in titles if fold(t) != "none"), notes="\n".join(notes))
    if foe:
        # What a book says of a foe is for the GM.
        sheet = sheet.but(description="", notes=f"{sheet.description}\n{sheet.notes}".strip())
    elif above and not above.heading and 1 < len(above.text.split()) < 5 and not is_group(above.text):
        # A character card has her name, and under it what she is.
        sheet = sheet.but(name=above.text, description=f"{sheet.name}\n{sheet.description}".strip())
    result.add(sheet, foe, place, reading.pushes)


def _add_profile(writeup: Writeup, file: str, result: ImportResult) -> bool:
    place, above = f"{file}, line {writeup.fields[0].line}", writeup.above
    name = f"{above.text}: {writeup.name}" if above and above.heading else _name(writeup, place, result)
    foe, deck, problems = read_profile(name, writeup.fields, result.ruleset)
    if max(map(len, (name, foe.minor, foe.major))) > MAX_NAME or len(result.quick_foes) == MAX_CHARACTERS:
        raise BadInput(f"{place}: a name here is too long, or there are more than {MAX_CHARACTERS} foes.")
    if find(name, result.quick_foes):
        raise BadInput(f"{place}: {name} is here twice. Give one of them another name.")
    for problem in problems:
        if problem.grave:
            raise BadInput(f"{place}: {name} {problem.what}")
        result.warn(place, f"{name} {problem.what}")
    known = result.ruleset.deck.foes.get(find(name, result.ruleset.deck.foes) or "")
    prose = writeup.prose()
    foe = foe.but(
        minor=_card(foe.minor, deck, known.minor if known else "", place, result),
        major=_card(foe.major, deck, known.major if known else "", place, result),
        absentees_matter=foe.absentees_matter
        and not re.search("(?i)full strength do(?:es)? not apply", prose),
        notes=f"{prose}\n{foe.notes}".strip(),
    )
    if known and _same_figures(known, foe):
        # Its adjustments are ones that the table can count by itself.
        foe = known
    elif known:
        result.warn(place, f"this replaces the {known.name} in these rules.")
    result.quick_foes[foe.name] = foe
    return True


def _same_figures(one: Foe, other: Foe) -> bool:
    return all(getattr(one, key) == getattr(other, key) for key in (*FIGURES, "minor", "major"))


def _card(written: str, deck: DeckName, usual: str, place: str, result: ImportResult) -> str:
    """The deck's name for a foe's card. One that the deck lacks gives way to the `usual` one, or is added."""
    cards = result.ruleset.deck
    deck = "shock" if "(shock)" in written.lower() else deck
    title = re.sub(r" ?\([^()]*\)$", "", written) or written
    if known := cards.card(written, deck) or cards.card(title, deck):
        return known.title if cards.card(known.title, "injury") is known else f"{known.deck}: {known.title}"
    if usual:
        result.warn(place, f'no card is called "{title}", so this foe keeps its "{usual}".')
        return usual
    if result.ruleset.system.harm_cards:
        hint = did_you_mean(title, cards.titles())
        result.warn(place, f'no card is called "{title}", so one with no effects is added.{hint}')
        result.cards[f"{deck}: {title}"] = Card(title, deck, story="The GM says what this card does.")
    return title
