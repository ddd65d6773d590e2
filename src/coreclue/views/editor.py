"""What the editor shows beside her text: its outline, the things marked in it, and the checker's answer."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from coreclue.content.rulesets import bundled_rulesets
from coreclue.model.character import Sheet
from coreclue.model.deck import Deck
from coreclue.model.effect import DeckName
from coreclue.model.mystery import Clue, Finding, Mystery, Scene, SceneType
from coreclue.model.names import counted, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.system import System
from coreclue.mystery.check.report import Report, check
from coreclue.mystery.check.spotlight import left_out_lately
from coreclue.mystery.check.verdict import Party, Verdict, excerpt
from coreclue.mystery.edit.marking import meaning_of
from coreclue.mystery.edit.meant import not_meant
from coreclue.mystery.edit.places import Place, places_in
from coreclue.mystery.map.diagram import Layout, layout
from coreclue.mystery.parse.fields import read_field
from coreclue.mystery.parse.meanings import Meaning
from coreclue.mystery.parse.text import inline
from coreclue.rules.hazards import deck_dealt
from coreclue.views.base import View

# A repair that needs a choice of hers, besides the one-tap edits that a finding carries.
Repair = Literal["", "lead_from", "lead_to", "add_clue", "change_clue", "add_scene"]
_REPAIRS: dict[str, Repair] = {
    "no-scenes": "add_scene",
    "unknown-scene": "add_scene",
    "unreachable-scene": "lead_from",
    "dead-end": "lead_to",
    "no-links": "lead_to",
    "linear-spine": "add_clue",
    "no-clue-lately": "add_clue",
    "core-scene-without-core-clue": "add_clue",
    "core-clue-costs-points": "change_clue",
    "unknown-ability": "change_clue",
    "ability-not-in-party": "change_clue",
    "ability-not-offered": "change_clue",
    "single-holder": "change_clue",
    "interpersonal-clue-unobtainable": "change_clue",
}
_MOST_FINDINGS = 100
_HEADING = re.compile(r"(#{1,6}) +(\S.{0,200})")


class OutlineEntry(View):
    title: str
    file: str
    line: int


class OutlineScene(OutlineEntry):
    id: str
    types: tuple[SceneType, ...]
    leads_to: tuple[str, ...]
    # The lines under its heading that give only its type and links, for which the editor shows controls.
    field_lines: list[int]


class FindingView(View):
    finding: Finding
    repair: Repair
    # The ids of the scene and the clue that it is about, if any.
    scene: str
    clue: str


class CardTitle(View):
    title: str
    deck: DeckName


class NotesReading(View):
    title: str
    # The ruleset that it was read by, or nothing for the campaign's own.
    ruleset: str
    verdict: Verdict
    summary: str
    detail: str
    findings: list[FindingView]
    map: Layout
    background: list[OutlineEntry]
    scenes: list[OutlineScene]
    people: list[str]
    places: list[Place]
    clues: dict[str, Meaning]
    # Her own cards, and the names of her foes and hazards.
    cards: list[CardTitle]
    foes: list[str]
    # It was made from a PDF.
    printed: bool


class AbilityTerm(View):
    name: str
    investigative: bool
    # Someone in the party has it, or there is no party.
    held: bool
    # A test of it can cost points, as Stability's does.
    risks_loss: bool
    # The deck that a hazard of it deals from.
    deals: DeckName
    # The party's best.
    rating: int


class GameTerms(View):
    """What a game gives the editor's forms and completions to offer."""

    rulesets: list[str]
    system: System
    pushes: bool
    abilities: list[AbilityTerm]
    cards: list[CardTitle]
    foes: list[str]
    new_foe: list[str]
    ranks: list[str]
    default_cards: tuple[str, ...]
    # What is at stake, to the lowest Advance and Hold with one die, then with two.
    stakes: dict[str, list[int]]


def _cards(deck: Deck) -> list[CardTitle]:
    return [CardTitle(card.shown_title, card.deck) for card in deck.cards.values()]


def game_terms(ruleset: Ruleset, party: Sequence[Sheet]) -> GameTerms:
    team, roles = Party(ruleset, party), ruleset.roles
    own = (name for sheet in party for name in sheet.ratings if not ruleset.is_store(name))
    abilities = {ruleset.identity(name): name for name in (*own, *ruleset.abilities)}.values()
    health = [track.ability for role, track in ruleset.tracks.items() if role == "health"]
    return GameTerms(
        bundled_rulesets(),
        ruleset.system,
        bool(ruleset.switches.pushes),
        [
            AbilityTerm(
                name,
                ruleset.ability(name).investigative,
                team.has(name),
                ruleset.system.turn_based_fights and ruleset.track_of(name) not in (None, "health"),
                deck_dealt(ruleset, name),
                max((sheet.rating(ruleset, name) for sheet in party), default=0),
            )
            for name in sorted(abilities)
        ],
        _cards(ruleset.deck),
        [*ruleset.deck.foes, *ruleset.deck.hazards],
        list(dict.fromkeys([roles.dodge, *health, roles.melee, roles.shooting])),
        list(ruleset.quickshock.challenge_tables.get(ruleset.switches.challenge_table, {})),
        ruleset.quickshock.default_cards,
        {name: list(bands) for name, bands in ruleset.one_two_one.difficulties.items()},
    )


def notes_reading(mystery: Mystery, ruleset: Ruleset, party: Sequence[Sheet], named: str) -> NotesReading:
    report = check(mystery, ruleset, party)
    waits = not_meant(left_out_lately(mystery, report, ruleset, party), mystery.files)
    lines = {file.name: file.text.split("\n") for file in mystery.files}
    return NotesReading(
        mystery.title,
        named,
        report.verdict,
        report.summary,
        _detail(report),
        [_finding_view(mystery, finding) for finding in (*report.findings[:_MOST_FINDINGS], *waits)],
        layout(mystery),
        [entry for file, own in lines.items() for entry in _background(mystery, file, own)],
        [
            OutlineScene(s.title, s.file, s.line, s.id, s.types, s.leads_to, _field_lines(s, lines[s.file]))
            for s in mystery.scenes
        ],
        [person.name for person in mystery.people],
        places_in(mystery),
        {clue.id: meaning_of(mystery, clue) for clue in mystery.clues},
        _cards(mystery.deck),
        [*(foe.sheet.name for foe in mystery.foes), *mystery.deck.foes, *mystery.deck.hazards],
        bool(mystery.printed),
    )


def _detail(report: Report) -> str:
    if not report.routes:
        return ""
    routes = f"{'At least ' * report.routes_capped}{counted(report.routes, 'route')}."
    needed = [each.name for each in report.characters if each.verdict_without != "solvable"]
    return (
        f"{routes} It stops if {listed(needed, 'or')} is away."
        if needed and report.characters[1:]
        else routes
    )


def _background(mystery: Mystery, file: str, lines: list[str]) -> Iterator[OutlineEntry]:
    """The headings that are as large as a scene's, and neither head a scene nor stand in one."""
    scenes = [scene for scene in mystery.scenes if scene.file == file]
    played = {line for scene in scenes for line in (scene.line, *(block.line for block in scene.notes))}
    played |= {foe.line for foe in mystery.foes if foe.file == file and foe.scene}
    headings, in_code = {}, False
    for number, written in enumerate(lines, 1):
        in_code ^= written.startswith("```")
        if not in_code and (found := _HEADING.match(written)):
            headings[number] = found
    level = min((len(headings[s.line][1]) for s in scenes if s.line in headings), default=2)
    for number, found in headings.items():
        if (
            len(found[1]) <= level
            and number not in played
            and (title := inline(found[2]).flat) != mystery.title
        ):
            yield OutlineEntry(title, file, number)


def _field_lines(scene: Scene, lines: list[str]) -> list[int]:
    shown, found = {block.line for block in scene.notes}, []
    for number, written in enumerate(lines[scene.line : scene.line + 8], scene.line + 1):
        if not written.strip():
            continue
        field = read_field(inline(written[:500]).plain) if not written.startswith("#") else None
        if not field:
            break
        if number not in shown or re.fullmatch(r"None\W*", field.value):
            found.append(number)
    return found


def _finding_view(mystery: Mystery, finding: Finding) -> FindingView:
    scenes = [s for s in mystery.scenes if s.file == finding.file and s.line <= finding.line]
    repair = _REPAIRS.get(finding.code, "")
    clue = _clue_of(mystery, finding) if repair == "change_clue" else None
    return FindingView(
        finding,
        "" if repair == "change_clue" and not clue else repair,
        max(scenes, key=lambda scene: scene.line).id if scenes else "",
        clue.id if clue else "",
    )


def _clue_of(mystery: Mystery, finding: Finding) -> Clue | None:
    """Of the clues on the finding's line, the one that it quotes, or else one whose ability it names."""
    return max(
        (clue for clue in mystery.clues if (clue.file, clue.line) == (finding.file, finding.line)),
        key=lambda c: (excerpt(c.text) in finding.message, any(a in finding.message for a in c.abilities)),
        default=None,
    )
