"""A QuickShock foe: three Difficulties, a Toll and two cards."""

import re

from coreclue.exchange.blocks.lines import Line
from coreclue.exchange.import_result import MAX_CHARACTERS, MAX_NAME, Haul
from coreclue.model.deck import Adjustment, Foe
from coreclue.model.effect import Card, DeckName
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, find, listed

_FIGURES = ("escape", "other", "kill")


def is_quick_foe(lines: list[Line]) -> bool:
    return any(
        (line.key == "difficulty" and re.search(r"(?i)\b(?:escape|kill):? \d", line.text))
        or (line.key == "toll" and line.text[:1].isdigit())
        for line in lines
    )


def read_quick_foe(name: str, lines: list[Line], file: str, haul: Haul) -> None:
    first = {line.key: line for line in reversed(lines) if line.key}
    place = f"{file}, line {next(line.number for line in lines if line.key)}"
    if len(name) > MAX_NAME or len(haul.quick_foes) == MAX_CHARACTERS:
        raise BadInput(f"{place}: this foe’s name is too long, or there are more than {MAX_CHARACTERS} foes.")
    stated = " ".join(
        line.whole for line in lines if line.key == "difficulty" or line.label.lower() in _FIGURES
    )
    figures = {word: re.search(rf"(?i)\b{word}:? (\d{{1,2}})\b", stated) for word in _FIGURES}
    figures["toll"] = re.match(r"(\d{1,2})\b", first["toll"].text) if "toll" in first else None
    if missing := [word.title() for word, found in figures.items() if not found]:
        raise BadInput(
            f"{place}: {name} has no number for {listed(missing)}."
            ' Write lines such as "Difficulty: Weak (Escape 2, Other 3, Kill 3)" and "Toll: 0".'
        )
    escape, other, kill, toll = (int(found[1]) for found in figures.values() if found)
    minor, major = _cards(name, [line for line in lines if line.key in ("injuries", "cards")], place, haul)
    adjustments, all_read = _adjustments(first["adjustments"].text if "adjustments" in first else "")
    plain_toll = first["toll"].text.rstrip(".,").isdigit()
    if not plain_toll:
        haul.warn(place, f'{name}’s Toll is "{first["toll"].text[:40]}"; it is read as {toll}.')
    held = {
        "numbers": True,
        "difficulty": True,
        "toll": plain_toll,
        "adjustments": all_read,
        "injuries": True,
    }
    notes = [line.whole for line in lines if not (held.get(line.key) and first[line.key] is line)]
    rank = (
        re.search(r"([^\W\d][\w ]{0,30}?) ?\(escape", first["difficulty"].text, re.I)
        if "difficulty" in first
        else None
    )
    foe = Foe(name, escape, other, kill, toll, minor, major).but(
        numbers=first["numbers"].text if "numbers" in first else "",
        rank=rank[1] if rank else "",
        adjustments=adjustments,
        absentees_matter=not any(
            re.search("(?i)full strength do(?:es)? not apply", line.text) for line in lines
        ),
        notes="\n".join(notes),
    )
    _add(foe, place, haul)


def _add(foe: Foe, place: str, haul: Haul) -> None:
    if find(foe.name, haul.quick_foes):
        raise BadInput(f"{place}: {foe.name} is here twice. Give one of them another name.")
    if known := find(foe.name, haul.ruleset.deck.foes):
        old = haul.ruleset.deck.foes[known]
        if all(getattr(old, key) == getattr(foe, key) for key in (*_FIGURES, "toll", "minor", "major")):
            # Its adjustments are ones that the table can count by itself.
            foe = old
        else:
            haul.warn(place, f"this replaces the {known} in these rules.")
    haul.quick_foes[foe.name] = foe


def _adjustments(text: str) -> tuple[tuple[Adjustment, ...], bool]:
    parts = [part.strip(" .") for part in re.split(r"[;,] (?=[+-]\d)", text) if part.strip(" .")]
    found = [re.fullmatch(r"([+-]\d{1,2}) (?:if |when )?(.+)", part) for part in parts]
    read = tuple(
        Adjustment(f[2], int(f[1]), each=bool(re.match("(?i)for each|per ", f[2]))) for f in found if f
    )
    return read, all(found)


def _cards(name: str, lines: list[Line], place: str, haul: Haul) -> tuple[str, str]:
    single = {line.label.lower()[:5]: line.text for line in lines}
    titles = (
        [single["minor"], single["major"]]
        if {"minor", "major"} <= single.keys()
        else lines[0].text.split("/")
        if lines
        else []
    )
    if len(titles) != 2 or not all(0 < len(title.strip()) <= MAX_NAME for title in titles):
        raise BadInput(f'{place}: {name} needs two cards, as in "Injuries, Minor and Major: Grazed/Shot".')
    deck: DeckName = "shock" if "shock" in lines[0].label.lower() else "injury"
    foes = haul.ruleset.deck.foes
    known = foes.get(find(name, foes) or "")
    minor, major = (known.minor, known.major) if known else ("", "")
    return _card(titles[0].strip(), deck, minor, place, haul), _card(
        titles[1].strip(), deck, major, place, haul
    )


def _card(written: str, deck: DeckName, usual: str, place: str, haul: Haul) -> str:
    cards = haul.ruleset.deck
    deck = "shock" if "(shock)" in written.lower() else deck
    title = re.sub(r" ?\([^()]*\)$", "", written.rstrip(".")) or written
    if known := cards.card(written, deck) or cards.card(title, deck):
        return known.title if cards.card(known.title, "injury") is known else f"{known.deck}: {known.title}"
    if usual:
        haul.warn(place, f'no card is called "{title}", so this foe keeps its "{usual}".')
        return usual
    if haul.ruleset.game == "quickshock":
        hint = did_you_mean(title, cards.titles())
        haul.warn(place, f'no card is called "{title}", so one with no effects is added.{hint}')
        haul.cards[f"{deck}: {title}"] = Card(title, deck, story="The GM says what this card does.")
    return title
