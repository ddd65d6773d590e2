"""Makes Challenges and Antagonist Reactions from their drafts, and checks their numbers and cards."""

import re
from collections.abc import Iterator
from itertools import pairwise

from coreclue.model.effect import show_blanks
from coreclue.model.mystery import Reaction, WrittenChallenge
from coreclue.mystery.ids import Ids
from coreclue.mystery.parse.card_names import CardNames
from coreclue.mystery.parse.challenges import ChallengeDraft, title_of
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.sections import Section

_OR = re.compile(r"\b(?:or|otherwise|else|instead|if not)\b(?!.*\b(?:and|also|plus)\b)|^\W*/\W*$", re.I)
_CHOOSE = re.compile(
    r"\b(?:(?:choose|pick) (?:one|between|either)|(?:choice|one) of|either)\b[^.!?]{0,30}$", re.I
)
_ONLY_COMMA = re.compile(r"[\"”]?,[\"”]?\s*(?:(?:the )?(?:edge|problem)(?: \d+)?,? ?)?[\"“]?", re.I)


class Stakes:
    def __init__(self, cards: CardNames, ids: Ids, doubts: Doubts) -> None:
        self.cards, self.ids, self.doubts = cards, ids, doubts
        self.challenges: list[WrittenChallenge] = []
        self._reactions: list[Reaction] = []

    def gather(self, section: Section, scene: str) -> None:
        file = section.file
        for draft in section.written.challenges:
            name = draft.name or title_of(section.heading.title, self.doubts.vocabulary)
            self._challenge(draft, name, file, scene)
        for each in section.written.reactions:
            # A reaction's Challenge belongs to no scene.
            id = self._challenge(each.challenge, each.challenge.name, file, "") if each.challenge else ""
            own = self.ids.make("a", each.trigger, each.text)
            self._reactions.append(Reaction(own, each.trigger, each.text, id, file, each.line))

    def reactions(self) -> tuple[Reaction, ...]:
        """The reactions. One with no Challenge of its own gets any that its text names."""

        def named(text: str) -> str:
            return next((each.id for each in self.challenges if each.name and each.name in text), "")

        return tuple(each.but(challenge=each.challenge or named(each.text)) for each in self._reactions)

    def _challenge(self, draft: ChallengeDraft, name: str, file: str, scene: str) -> str:
        advance, hold = _lowest(draft)
        for line, fault in _band_faults(draft):
            self.doubts.add("band-gap", "warning", file, line, f'In "{name}", {fault}')
        ability = self._ability(draft, name, file)
        gains = {key: self.cards.gained(band.text, file, band.line) for key, band in draft.bands.items()}
        outcomes = {key: show_blanks(band.text.flat) for key, band in draft.bands.items()}
        choices = {key: _alternatives(outcomes[key], titles) for key, titles in gains.items()}
        extra = self.cards.listed(draft.extra.flat, "problem", file, draft.line)
        challenge = WrittenChallenge(
            self.ids.make("x", name),
            scene,
            name,
            ability,
            advance,
            hold,
            outcomes=outcomes,
            gains={key: titles for key, titles in gains.items() if titles},
            choices={key: titles for key, titles in choices.items() if titles},
            extra_problem=next(iter(extra), ""),
            edges=self.cards.listed(draft.edges, "edge", file, draft.line),
            modifier=draft.modifier,
            modifier_if=draft.modifier_if,
            file=file,
            line=draft.line,
        )
        self.challenges.append(challenge)
        return challenge.id

    def _ability(self, draft: ChallengeDraft, name: str, file: str) -> str:
        vocabulary, written = self.doubts.vocabulary, draft.ability
        if written and vocabulary.exactly(written):
            return written
        message = f'"{name}" names no ability. Put one on a line of its own, above the Advance.'
        if near := vocabulary.near(written):
            message = f'This ruleset has no ability called "{written}". Did you mean "{near}"?'
        self.doubts.add("unknown-ability", "warning", file, draft.line, message)
        return ""


def _alternatives(words: str, titles: tuple[str, ...]) -> tuple[str, ...]:
    """Those of an outcome's cards that it offers as a choice: "A or B", "A, B or C", "one of A and B"."""
    places, at = [], 0
    for title in titles:
        pattern = r"\W*".join(map(re.escape, re.findall(r"[^\W_]+", title.rpartition(": ")[2])))
        if found := re.compile(rf"\b{pattern}\b", re.I).search(words, at):
            places.append((title, found.start(), at := found.end()))
    for place, (_, start, _) in enumerate(places[:-1]):
        if _CHOOSE.search(words[:start]):
            return tuple(title for title, *_ in places[place:])
    chosen: set[str] = set()
    for (first, _, end), (second, start, _) in reversed(list(pairwise(places))):
        between = words[end:start]
        if _OR.search(between) or (second in chosen and _ONLY_COMMA.fullmatch(between)):
            chosen |= {first, second}
    return tuple(title for title in titles if title in chosen)


def _lowest(draft: ChallengeDraft) -> tuple[int | None, int | None]:
    """The lowest Advance and Hold. A band with no number starts where the one below it stops."""
    advance, hold, setback = (draft.bands.get(key) for key in ("advance", "hold", "setback"))
    below = hold or setback
    top = advance.low if advance else None
    if top is None and below and below.high is not None:
        top = below.high + 1
    if not hold:
        return top, None
    if hold.low is not None:
        return top, hold.low
    # With no Setback at all, the worst that can happen is a Hold.
    return top, 0 if not setback else None if setback.high is None else setback.high + 1


def _band_faults(draft: ChallengeDraft) -> Iterator[tuple[int, str]]:
    if _lowest(draft)[0] is None:
        yield draft.line, 'the Advance has no number. Write it as "Advance 8+".'
    rising = [(key.title(), draft.bands[key]) for key in ("setback", "hold", "advance") if key in draft.bands]
    for name, band in rising:
        if band.low is not None and band.high is not None and band.low > band.high:
            yield band.line, f"the {name} runs backward. Write it as {band.high}-{band.low}."
            return
    for (lower, below), (upper, above) in pairwise(rising):
        if below.high is None or above.low is None or below.high + 1 == above.low:
            continue
        fix = f"End the {lower} at {above.low - 1}, or start the {upper} at {below.high + 1}."
        if below.high < above.low:
            yield below.line, f"{_totals(below.high + 1, above.low - 1)} has no outcome. {fix}"
        else:
            yield below.line, f"{_totals(above.low, below.high)} is both {lower} and {upper}. {fix}"


def _totals(low: int, high: int) -> str:
    return f"a total of {low}" if low == high else f"a total of {low} to {high}"
