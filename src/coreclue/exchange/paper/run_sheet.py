"""The whole mystery in the order that a GM runs it from: the map, the background, then scene by scene."""

import re
from collections.abc import Iterable, Sequence

import msgspec

from coreclue.exchange.paper import opposition
from coreclue.exchange.paper.prose import marked_clues, named_in, prose, runs, spans_in, spans_of
from coreclue.exchange.paper.sheets import investigators
from coreclue.exchange.paper.typeset import Data
from coreclue.model.character import Character
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Block, Clue, Scene, Span, WrittenTest
from coreclue.model.names import counted, fold, listed
from coreclue.model.state import State
from coreclue.mystery.map.diagram import layout
from coreclue.mystery.parse.fields import TYPE_NAMES
from coreclue.rules.clues import ability_for, from_sources, scene_of
from coreclue.rules.conditions import gone
from coreclue.rules.effects.text import card_text
from coreclue.rules.one2one.challenges import kept_challenges


def run_sheet(state: State) -> Data:
    mystery = state.mystery
    scenes = [*mystery.scenes, *state.case.improvised.values()]
    if not (scenes or mystery.clues or mystery.background):
        raise BadInput("There is no run sheet to print: this case has no notes. Open a mystery first.")
    book = _Book(state, scenes)
    return {
        "mystery": mystery.title,
        "map": book.map() if mystery.scenes else None,
        "background": prose(mystery.background),
        "marked": book.marked(),
        "revelations": [revelation.text for revelation in mystery.revelations],
        "scenes": [book.scene(scene) for scene in scenes],
        "anywhere": book.anywhere(),
    }


class _Book:
    def __init__(self, state: State, scenes: Sequence[Scene]) -> None:
        self.state, self.mystery, self.party = state, state.mystery, investigators(state)
        self.numbers = {scene.id: number for number, scene in enumerate(scenes, 1)}
        self.titles = {scene.id: scene.title for scene in scenes}
        self.clues: dict[str, list[Clue]] = {}
        for clue in self.mystery.clues:
            self.clues.setdefault(self._place(scene_of(state, clue)), []).append(clue)
        # Paper has no links, so a clue that needs another names it by number: "3.2".
        self.codes = {
            clue.id: f"{self.numbers.get(scene, 'A')}.{place}"
            for scene, clues in self.clues.items()
            for place, clue in enumerate(clues, 1)
        }
        # The scene whose text holds each clue's words, or "" for the background.
        texts = {"": self.mystery.background} | {scene.id: scene.notes for scene in scenes}
        self.written_in = {id: scene for scene, blocks in texts.items() for id in marked_clues(blocks)}

    def marked(self) -> dict[str, Data]:
        """The clues that are printed where they stand in the text, by id."""
        return {clue.id: self._clue(clue, []) for clue in self.mystery.clues if clue.id in self.written_in}

    def _listed(self, scene: str) -> list[Data]:
        """The clues that follow a scene's text, because it does not hold their words."""
        clues = []
        for clue in self.clues.get(scene, ()):
            if (written := self.written_in.get(clue.id)) is None:
                clues.append(self._clue(clue, clue.spans or [Span(clue.text)]))
            elif written != scene:
                where = f"scene {self.numbers[written]}" if written else "the background"
                clues.append(self._clue(clue, [Span(f"Moved here. Its words are in {where}.", italic=True)]))
        return clues

    def _place(self, scene: str | None) -> str:
        return scene if scene and scene in self.numbers else ""

    def _links(self, ids: Sequence[str]) -> list[Data]:
        return [{"number": self.numbers[id], "title": self.titles[id]} for id in ids if id in self.numbers]

    def map(self) -> Data:
        plan = layout(self.mystery)
        nodes = [
            msgspec.structs.asdict(node)
            | {"number": self.numbers[node.id], "kinds": [TYPE_NAMES[kind] for kind in node.types]}
            for node in plan.nodes
        ]
        # Geometry alone: the template sets the titles.
        arrows = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {plan.width} {plan.height}">'
            '<marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6"'
            ' orient="auto"><path d="M0 0L10 5L0 10z" fill="#555"/></marker>'
            '<g fill="none" stroke="#555" stroke-width="1.1">'
            + "".join(f'<path d="{edge.path}" marker-end="url(#head)"/>' for edge in plan.edges)
            + "</g></svg>"
        )
        return {"width": plan.width, "height": plan.height, "nodes": nodes, "arrows": arrows}

    def scene(self, scene: Scene) -> Data:
        return {
            "number": self.numbers[scene.id],
            "title": scene.title,
            "kinds": [*filter(None, [scene.label]), *(TYPE_NAMES[kind] for kind in scene.types)],
            "leads": self._links(scene.leads_to),
            "notes": prose(scene.notes),
            "clues": self._listed(scene.id),
            "panels": self._panels(scene.id, scene.notes),
        }

    def anywhere(self) -> Data:
        """What belongs to no one scene."""
        mystery, deck = self.mystery, self.mystery.deck.plus(self.state.deck.made_up())
        foes, hazards = named_in(self.state.deck, spans_of(mystery))
        panels = self._panels("", mystery.background)
        panels += [opposition.quick_foe(foe) for foe in deck.foes.values() if foe not in foes]
        panels += [opposition.hazard(each) for each in deck.hazards.values() if each not in hazards]
        panels += [opposition.stat_block(self.state.ruleset, foe, "Foe") for foe in self._unwritten_foes()]
        panels += map(opposition.challenge, kept_challenges(self.state.ruleset))
        challenges = {challenge.id: challenge for challenge in mystery.challenges}
        for reaction in mystery.reactions:
            challenge = challenges.get(reaction.challenge)
            ability = challenge.ability if challenge else ""
            text = re.sub(rf"(?<=[.!?]) {re.escape(ability)}$", "", reaction.text)
            lines = [("", text), *(opposition.challenge_lines(challenge) if challenge else ())]
            panels.append(opposition.panel("Reaction", reaction.trigger, lines, ability))
        panels += [opposition.stat_block(self.state.ruleset, b.sheet, "Source") for b in self.state.sources]
        panels += [
            opposition.panel(c.kind.title(), c.shown_title, [("", card_text(c))]) for c in deck.cards.values()
        ]
        return {"clues": self._listed(""), "panels": panels}

    def _unwritten_foes(self) -> Iterable[Character]:
        """The foes that were imported or improvised. "Cultist 1" and "Cultist 2" count as one."""
        written = {fold(block.sheet.name) for block in self.mystery.foes}
        foes: dict[object, Character] = {}
        for each in self.state.characters.values():
            kind = fold(re.sub(r" \d+$", "", each.name))
            if each.foe and not {kind, fold(each.name)} & written and not gone(self.state.ruleset, each):
                foes.setdefault((kind, *each.ratings.items()), each)
        return foes.values()

    def _panels(self, scene: str, notes: Sequence[Block]) -> list[Data]:
        mystery, ruleset = self.mystery, self.state.ruleset
        spans = list(spans_in(notes, self.clues.get(scene, ())))
        # A foe is printed again wherever it is called for, to save turning pages in a fight.
        called = {span.foe for span in spans if scene}
        blocks = [b for b in mystery.foes if self._place(b.scene) == scene or {b.id, b.sheet.name} & called]
        foes, hazards = named_in(self.state.deck, spans)
        reacting = {reaction.challenge for reaction in mystery.reactions}
        challenges = [c for c in mystery.challenges if self._place(c.scene) == scene and c.id not in reacting]
        # A quotation is offered as a handout, but is in her notes already.
        said = fold("".join(span.text for span in spans_in(notes, ())))
        boxed = {block.item for block in notes if block.kind != "place"}
        handouts = [
            h
            for h in mystery.handouts
            if self._place(h.scene) == scene and (h.image or not (h.id in boxed or fold(h.text) in said))
        ]
        return [
            *map(opposition.challenge, challenges),
            *(opposition.stat_block(ruleset, block.sheet, "Foe") for block in blocks),
            *map(opposition.quick_foe, foes),
            *map(opposition.hazard, hazards),
            *(
                opposition.panel(
                    "Handout", h.title, [("", h.text.replace("\n\n", "\n"))], "picture" * bool(h.image)
                )
                for h in handouts
            ),
        ]

    def _finders(self, clue: Clue) -> list[str]:
        ruleset = self.state.ruleset
        able = [c for c in self.party if ability_for(ruleset, c, clue) and not gone(ruleset, c)]
        if clue.all_abilities and not all(any(c.rating(ruleset, a) for c in able) for a in clue.abilities):
            able = []
        return [c.name for c in able] or [f"{name} (Source)" for name in from_sources(self.state, clue)]

    def _clue(self, clue: Clue, words: Sequence[Span]) -> Data:
        ruleset = self.state.ruleset
        needs = [self.codes[id] for id in clue.needs if id in self.codes]
        marks = [
            clue.cost and ("Push" if ruleset.switches.pushes else counted(clue.cost, "point")),
            *clue.tags,
            clue.delay and f"after {_duration(clue.delay)}",
            clue.test and _test(clue.test),
            needs and f"needs {listed(needs)}",
        ]
        return {
            "code": self.codes[clue.id],
            "core": clue.core,
            "abilities": listed(clue.abilities, "and" if clue.all_abilities else "or") or "Anyone",
            "marks": [mark for mark in marks if mark],
            "runs": runs(span.but(clue=None) for span in words),
            "leads": self._links(clue.leads_to),
            "who": self._finders(clue) if clue.abilities and self.party else None,
            "found": clue.id in self.state.case.found,
        }


def _duration(minutes: int) -> str:
    units = ((1440, "day"), (60, "hour"), (1, "minute"))
    return next(counted(minutes // size, unit) for size, unit in units if minutes % size == 0)


def _test(test: WrittenTest) -> str:
    words = [
        test.difficulty is not None and f"Difficulty {test.difficulty}",
        test.loss is not None and f"{test.loss}-point",
        test.ability,
        "contest" if test.contest else "test",
    ]
    return " ".join(word for word in words if word)
