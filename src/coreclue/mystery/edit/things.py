"""The values that the editor's forms send, and the Markdown that is written for each."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from coreclue.documents.markup import escape, escape_opening, quoted
from coreclue.model.effect import DeckName
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery
from coreclue.model.names import tidy
from coreclue.model.value import Value
from coreclue.mystery.edit.places import places_in
from coreclue.mystery.parse.meanings import Meaning

Line = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=20_000)]
Figure = Annotated[int, Meta(ge=-99, le=99)]


def line(text: str) -> str:
    """Her words as one line of Markdown. Square brackets would be read as marks, so they become round."""
    return escape_opening(escape(tidy(text).translate(str.maketrans("[]", "()"))))


def paragraphs(text: str) -> str:
    return "\n\n".join(line(each) for each in text.splitlines() if each.strip())


def marked(text: str, meaning: Meaning) -> str:
    return f"[{line(text)}]{{{meaning.written()}}}"


def _given(text: str, what: str) -> str:
    if not re.search(r"[^\W_]", text):
        raise BadInput(f"Write {what} first.")
    return tidy(text)


def _fields(fields: dict[str, object]) -> str:
    return "\n".join(f"**{label}**: {line(str(value))}" for label, value in fields.items() if value != "")


class Thing(Value, tag_field="thing"):
    # It has a heading, so it goes at the end of its scene, where no other text falls under it.
    headed: ClassVar[bool] = False

    def written(self) -> str:
        """Its Markdown. A headed one starts with the words of its heading."""
        raise NotImplementedError

    def count(self, mystery: Mystery) -> int:
        """How many of its kind the mystery has."""
        raise NotImplementedError


class NewWords(Thing, tag="words"):
    """A clue, a test or a person, and any prose that follows."""

    text: Prose
    meaning: Meaning
    rest: Prose = ""

    def written(self) -> str:
        if self.meaning.kind == "test" and not self.meaning.abilities:
            raise BadInput("Choose the ability that is tested.")
        words = marked(_given(self.text, "its words"), self.meaning)
        return f"{words}: {line(self.rest)}" if self.rest.strip() else words

    def count(self, mystery: Mystery) -> int:
        if self.meaning.kind == "person":
            return sum(file.text.count("]{person}") for file in mystery.files)
        return sum(place.kind == self.meaning.kind for place in places_in(mystery))


class NewHandout(Thing, tag="handout"):
    title: Line
    text: Prose

    def written(self) -> str:
        _given(self.text, "what the players are to read")
        return quoted(f"**Handout: {line(_given(self.title, 'its title'))}**\n\n{paragraphs(self.text)}")

    def count(self, mystery: Mystery) -> int:
        return len(mystery.handouts)


class NewFoe(Thing, tag="foe"):
    """For fights that go turn by turn."""

    headed: ClassVar[bool] = True
    name: Line
    ratings: dict[Line, Figure]
    hit_threshold: Figure | None = None
    weapon: Line = ""
    damage: Figure = 0
    armor: Figure = 0
    notes: Prose = ""

    def written(self) -> str:
        figures = _fields(
            {
                "Abilities": ", ".join(f"{name} {rating}" for name, rating in self.ratings.items()),
                "Hit Threshold": self.hit_threshold or "",
                "Weapons": f"{self.weapon} {self.damage:+}" if self.weapon.strip() else "",
                "Armor": self.armor or "",
            }
        )
        parts = (line(_given(self.name, "its name")), paragraphs(self.notes), figures)
        return "\n\n".join(filter(None, parts))

    def count(self, mystery: Mystery) -> int:
        return len(mystery.foes)


class NewQuickFoe(Thing, tag="quick_foe"):
    headed: ClassVar[bool] = True
    name: Line
    rank: Line
    minor: Line
    major: Line
    numbers: Line = ""
    notes: Prose = ""

    def written(self) -> str:
        cards = f"{_given(self.minor, 'its Minor card')}/{_given(self.major, 'its Major card')}"
        figures = _fields(
            {"Numbers": self.numbers, "Difficulty": self.rank, "Injuries, Minor and Major": cards}
        )
        parts = (line(_given(self.name, "its name")), paragraphs(self.notes), figures)
        return "\n\n".join(filter(None, parts))

    def count(self, mystery: Mystery) -> int:
        return len(mystery.deck.foes)


class NewHazard(Thing, tag="hazard"):
    """Failing its test deals a card or, if it names none, a die of damage plus `damage`."""

    name: Line
    ability: Line
    difficulty: Figure
    minor: Line = ""
    major: Line = ""
    damage: Figure = 0
    notes: Prose = ""

    def written(self) -> str:
        name, ability = _given(self.name, "its name"), _given(self.ability, "the ability that avoids it")
        if self.difficulty < 1:
            raise BadInput("A Difficulty is 1 or more.")
        if self.minor or self.major:
            minor, major = _given(self.minor, "its Minor card"), _given(self.major, "its Major card")
            harm = f"deals “{minor}” (Minor) or “{major}” (Major)"
        else:
            more = f", {'minus' if self.damage < 0 else 'plus'} {abs(self.damage)}" if self.damage else ""
            harm = f"does a die of damage{more}"
        rules = f"Avoided with {ability} at Difficulty {self.difficulty}. Failing {harm}."
        return f"**Hazard: {line(name)}.** {line(f'{rules} {self.notes}')}"

    def count(self, mystery: Mystery) -> int:
        return len(mystery.deck.hazards)


class NewOutcome(Value):
    text: Prose = ""
    card: Line = ""

    def written(self, deck: str) -> str:
        text = re.sub(r"(?<=\w)$", ".", tidy(self.text))
        gained = f'Gain {deck} "{tidy(self.card)}".' if self.card.strip() else ""
        return f"{text} {gained}".strip() or "Nothing more happens."


class NewChallenge(Thing, tag="challenge"):
    headed: ClassVar[bool] = True
    name: Line
    ability: Line
    # The lowest totals that Advance and Hold. If they are the same, there is no Hold.
    advance_from: Figure
    hold_from: Figure
    advance: NewOutcome
    hold: NewOutcome
    setback: NewOutcome
    extra_problem: Line = ""

    def written(self) -> str:
        top, low = self.advance_from, self.hold_from
        if not 2 <= low <= top:
            raise BadInput("A Hold needs a total of at least 2, and an Advance at least as much.")
        outcomes = _fields(
            {
                f"Advance {top}+": self.advance.written("Edge"),
                f"Hold {low}" + f"-{top - 1}" * (low < top - 1): self.hold.written("Edge") * (low < top),
                f"Setback {low - 1} or less": self.setback.written("Problem"),
                "Extra Problem": f'"{self.extra_problem}"' if self.extra_problem.strip() else "",
            }
        )
        name, ability = _given(self.name, "its name"), _given(self.ability, "its ability")
        return f"{line(name)}\n\n{line(ability)}\n{outcomes}"

    def count(self, mystery: Mystery) -> int:
        return len(mystery.challenges)


class NewCard(Thing, tag="card"):
    title: Line
    deck: DeckName
    story: Prose = ""
    continuity: bool = False
    # Added to tests of `of`, or to all of them.
    modify: Figure = 0
    of: Line = ""
    # It is discarded when this ends.
    discarded: Literal["", "scene", "fight", "session"] = ""

    def written(self) -> str:
        title = _given(self.title, "its title")
        if abs(self.modify) > 9:
            raise BadInput("A card adds from −9 to 9 to a test.")
        story = tidy(self.story)
        sentences = [
            story if re.search(r"^$|[.!?][\"”’)]?$", story) else f"{story}.",
            f"{self.modify:+} to {self.of or 'all'} tests." if self.modify else "",
            f"Discard at the end of the {self.discarded}." if self.discarded else "",
        ]
        text = _given(" ".join(sentences), "what its holder reads") + " Continuity." * self.continuity
        return f"**{self.deck.title()}: {line(title)}.** {line(text)}"

    def count(self, mystery: Mystery) -> int:
        return len(mystery.deck.cards)


AnyThing = NewWords | NewHandout | NewFoe | NewQuickFoe | NewHazard | NewChallenge | NewCard
