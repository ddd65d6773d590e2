"""A foe's stat block or an investigator's write-up: with ratings, Pushes or One-2-One's dice."""

import re

from coreclue.exchange.blocks.lines import COMMA, Line
from coreclue.exchange.import_result import Haul
from coreclue.model.character import Sheet
from coreclue.model.errors import BadInput
from coreclue.model.names import find, fold
from coreclue.model.ruleset import Ability
from coreclue.mystery.parse.cards import SECRET
from coreclue.mystery.parse.statblocks import Stats, read_sheet
from coreclue.mystery.parse.tactics import with_tactic
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.rules.fights.arms import hit_threshold

_RATED = re.compile(
    r"(?P<name>[^\W\d][^\d():]{0,60}?)(?: ?\((?P<before>\D*)\))?"
    r"(?:(?:: ?| | ?\()(?P<first>-?\d{1,9})(?: ?(?:/|of) ?(?P<second>\d{1,9}))?(?: ?(?:dice|die|d6))?\)?)?"
    r"(?: ?\((?P<after>[^()]*)\))?",
    re.I,
)
_OF_FOES = ("alertness", "stealth", "stability loss", "pattern", "bonus", "minor")


class Writeup:
    def __init__(self, lines: list[Line], file: str, vocabulary: Vocabulary, haul: Haul) -> None:
        self.lines, self.file, self.vocabulary, self.haul = lines, file, vocabulary, haul
        self.keys = {line.key for line in lines}
        self.sheet = Sheet("")
        self.notes: list[str] = []
        self.pushes: int | None = None
        self.investigates = False

    def is_one(self) -> bool:
        """A rulebook's prose also lists abilities, but gives them no numbers."""
        lists = [line for line in self.lines if line.key == "abilities"]
        found = (_RATED.fullmatch(part) for line in lists for part in _parts(line.text))
        rated = sum(bool(each and each["first"] and self.vocabulary.exactly(each["name"])) for each in found)
        return rated >= (1 if "hit threshold" in self.keys or any(line.label for line in lists) else 2)

    def read(self, name: str, place: str, above: str) -> None:
        """With a name `above` it, an investigator's title is only what she does."""
        self.sheet = Sheet(name)
        first = next(n for n, line in enumerate(self.lines) if line.key)
        # Nothing says where a secret ends, so it runs on to the figures.
        told = next((n for n, line in enumerate(self.lines[:first]) if SECRET.match(line.whole)), first)
        story = [line.text for line in self.lines[:told] if line.kind != "field"]
        story += [line.whole for line in self.lines if line.key == "occupation"]
        for n, line in enumerate(self.lines):
            if line.key == "abilities":
                self._abilities(line)
            elif line.key != "occupation" and (n >= told or line.kind == "field") and not self._field(line):
                self.notes.append(line.whole)
        person = self.investigates or self.keys & {"drive", "occupation", "cards", "pushes"}
        foe = not person or bool(self.keys.intersection(_OF_FOES))
        if above and not foe:
            self.sheet, story = self.sheet.but(name=above), [name, *story]
        sheet, rules = self.sheet, self.haul.ruleset
        if sheet.hit_threshold == hit_threshold(rules, sheet.but(hit_threshold=None)):
            sheet = sheet.but(hit_threshold=None)
        # What a book says of a foe is for the GM.
        sheet = sheet.but(
            description="" if foe else "\n".join(story), notes="\n".join((story if foe else []) + self.notes)
        )
        self.haul.add(sheet, foe, place, self.pushes)

    def _place(self, line: Line) -> str:
        return f"{self.file}, line {line.number}"

    def _abilities(self, line: Line) -> None:
        investigative = bool(re.match("(?i)investig|academic|interpersonal|technical", line.label))
        for part in _parts(line.text):
            found = _RATED.fullmatch(part)
            named = self.vocabulary.exactly(found["name"]) if found else None
            # In a game of Pushes an investigative ability is had or not, and is listed with no number.
            unnumbered = named.investigative or investigative if named else investigative
            if not found or len(found["name"].split()) > 4 or not (found["first"] or unnumbered):
                self.haul.warn(
                    self._place(line), f'"{part[:80]}" is not an ability and a rating; it is in the GM notes.'
                )
                self.notes.append(part)
                continue
            name = self.haul.spelling(found["name"])
            if investigative or (named and named.investigative):
                self.investigates = True
                if not self.haul.ruleset.known(name):
                    self.haul.abilities.setdefault(fold(name), Ability(name, "investigative"))
            self._rate(name, found, line)

    def _rate(self, name: str, found: re.Match[str], line: Line) -> None:
        sheet = self.sheet
        pool, rating = int(found["first"] or 1), int(found["second"] or found["first"] or 1)
        within = found["before"] or found["after"] or ""
        if pool > rating:
            what = f"{name} {pool}/{rating} is a pool above its rating. Write the pool first."
            raise BadInput(f"{self._place(line)}: {what}")
        if (twin := find(name, sheet.ratings)) and sheet.ratings[twin] != rating:
            what = f"{sheet.name} has {twin} {sheet.ratings[twin]} and {rating}."
            raise BadInput(
                f"{self._place(line)}: {what} Keep one, or put the next character’s name above it."
            )
        if re.search(r"\d", within):
            self.notes.append(found[0])
            within = ""
        if rating and not twin:
            kinds = tuple(filter(None, (each.strip() for each in re.split(r"[,;]| and ", within))))
            self.sheet = sheet.but(
                ratings=sheet.ratings | {name: rating},
                pools=sheet.pools | ({name: pool} if pool != rating else {}),
                specialities=sheet.specialities | ({name: kinds} if kinds else {}),
            )

    def _field(self, line: Line) -> bool:
        """False if there is more to it than the sheet now holds."""
        text = line.text.rstrip(" .,;")
        if line.key == "drive":
            self.sheet = self.sheet.but(drive=text)
        elif line.key == "cards":
            titles = [text] if self.haul.ruleset.deck.card(text) else _parts(text)
            titles = [title for title in titles if fold(title) != "none"]
            self.sheet = self.sheet.but(starting_cards=(*self.sheet.starting_cards, *titles))
        elif tactic := with_tactic(self.sheet, line.label, text):
            self.sheet, whole = tactic
            return whole
        elif line.key == "pushes" and (found := re.match(r"\d{1,3}\b", text)):
            self.pushes = int(found[0])
            return text == found[0]
        elif fold(line.label) in ("template", "templates"):
            self.sheet = self.sheet.but(templates=tuple(_parts(text)))
        elif line.key in ("hit threshold", "armor", "weapons", "minor"):
            return self._fighting(line, text)
        else:
            return False
        return True

    def _fighting(self, line: Line, text: str) -> bool:
        if line.key == "weapons":
            # "bite, swipe or claw +4" is one weapon.
            text = re.sub(r"(^|[,;] )([^\d,;()]{1,30}), (?=[^\d,;()]{1,40}[+-]\d)", r"\1\2/", text)
        label = "weapon" if line.key == "weapons" else line.key
        read, sheet = (
            read_sheet(Stats(range(0), line.number, fields=[(label, text)]), "", self.vocabulary),
            self.sheet,
        )
        self.sheet = sheet.but(
            hit_threshold=sheet.hit_threshold if read.hit_threshold is None else read.hit_threshold,
            armor=read.armor or sheet.armor,
            weapons=sheet.weapons | read.weapons,
            minor=sheet.minor or read.minor,
        )
        if read.notes:
            self.haul.warn(
                self._place(line), f'check "{line.whole[:80]}": the whole of it is in the GM notes.'
            )
        return not read.notes


def _parts(text: str) -> list[str]:
    parts = (re.sub(r"(?i)^and ", "", part.strip(" .")) for part in COMMA.split(text))
    # Columns lose their commas when they are copied: "Athletics 6 Health 8".
    apart = r"(?<=\d)\.? (?:and )?(?=[A-Z][^\d()]{2,40} \d)"
    return [each for part in parts for each in re.split(apart, part) if each]
