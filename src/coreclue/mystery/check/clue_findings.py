"""Findings about clues: those that the case needs but that cost, hide behind a test or suit nobody."""

import re
from collections.abc import Iterator
from functools import cached_property

from coreclue.model.character import Sheet
from coreclue.model.mystery import Clue, Edit, Finding, Severity
from coreclue.model.names import counted, fold, listed
from coreclue.mystery.check.verdict import Judge, Judgement, Party, excerpt, lacking
from coreclue.mystery.edit.suggestions import Editor
from coreclue.mystery.parse.vocabulary import Vocabulary

_PRICE = re.compile(r"(?i)\b(?:[1-9]|one|two|three)[ -]?(?:point|pt)s?\b")


def at_clue(clue: Clue, code: str, severity: Severity, message: str, edits: tuple[Edit, ...] = ()) -> Finding:
    return Finding(code, severity, clue.file, clue.line, message, edits)


class ClueFindings:
    def __init__(self, judge: Judge, judgement: Judgement, party: Party, editor: Editor) -> None:
        self.judge, self.judgement, self.party, self.editor = judge, judgement, party, editor
        self.trail = judge.hoped
        self.blockers = {clue.id for clue in judgement.blockers}
        anyone = Party(party.ruleset, None)
        self.within_reach = self.trail.walk(
            lambda clue: not judge.obstacle(clue, anyone, hopeful=True)
        ).gained
        # The links that some free clue opens, so that another may fairly cost points.
        free = [clue for clue in self.trail.clues.values() if clue.id in self.within_reach]
        self.opened = {target for clue in free for target in clue.leads_to}

    def all(self) -> Iterator[Finding]:
        for clue in self.trail.clues.values():
            yield from self._fairness(clue)
            yield from self._prerequisites(clue)
        yield from self._unknown_abilities()
        yield from self._missing_abilities()
        yield from self._not_offered()
        yield from self._interpersonal()
        yield from self._revelations()

    def _severity(self, clue: Clue, otherwise: Severity) -> Severity:
        return "error" if clue.id in self.blockers else otherwise

    def _role(self, clue: Clue) -> str:
        """Why the rules treat it as a core clue, if they do."""
        if clue.core:
            return "is a core clue"
        if clue.id in self.trail.needed_by:
            return "is a prerequisite, which counts as core,"
        shut = [id for id in clue.leads_to if id not in self.within_reach and id not in self.opened]
        shut = [
            id for id in shut if clue.id in self.blockers or "alternate" not in self.trail.scenes[id].types
        ]
        if shut:
            return f'is the way to "{self.trail.scenes[shut[0]].title}"'
        return "is on the only way to the Conclusion" if clue.id in self.blockers else ""

    def _fairness(self, clue: Clue) -> Iterator[Finding]:
        role = self._role(clue) if clue.cost or clue.test else ""
        words = f'"{excerpt(clue.text)}" {role}'
        if role and clue.cost:
            message = (
                f"{words} but costs {counted(clue.cost, 'point')}. Make it free, and sell something extra."
            )
            edits = self.editor.substitute("Make it free", clue.file, clue.line, _PRICE, "0-point")
            yield at_clue(clue, "core-clue-costs-points", self._severity(clue, "warning"), message, edits)
        if role and clue.test:
            # The rules allow a test when there is another way to the same place.
            fair = clue.leads_to and self.opened.issuperset(clue.leads_to)
            message = (
                f"{words} but is behind a test of {clue.test.ability}. "
                + ("Another clue leads there too, so a failure will not stop them." if fair else "")
                + ("" if fair else "Give it to them even on a failure, at a price, or add another way to it.")
            )
            severity = self._severity(clue, "advice" if fair else "warning")
            yield at_clue(clue, "core-clue-behind-test", severity, message)

    def _prerequisites(self, clue: Clue) -> Iterator[Finding]:
        place = "" if "floating" in clue.tags else clue.scene
        blocked_by_need = clue.id in self.blockers and not self.judge.obstacle(clue, self.party, hopeful=True)
        if place and place not in self.within_reach and not blocked_by_need:
            return
        gained = self.judgement.walk.gained if blocked_by_need else self.within_reach
        for need in (self.trail.clues[id] for id in clue.needs if id not in gained):
            scene = self.trail.scenes.get(need.scene)
            if need.cost or need.test:
                reason = "is not free. Make it free"
            elif scene and scene.id not in gained:
                reason = f'is in "{scene.title}", which they cannot reach first. Move it to an earlier scene'
            else:
                reason = "they cannot get first. Free that one"
            message = (
                f'"{excerpt(clue.text)}" needs "{excerpt(need.text)}" (line {need.line}), which {reason},'
                " or drop the prerequisite."
            )
            yield at_clue(clue, "prerequisite-unobtainable", self._severity(clue, "warning"), message)

    def _unknown_abilities(self) -> Iterator[Finding]:
        ruleset = self.party.ruleset
        vocabulary = Vocabulary(ruleset)
        uses: dict[str, list[tuple[str, Clue]]] = {}
        for clue in self.trail.clues.values():
            for name in clue.abilities:
                # An ability on somebody's sheet is real, whatever the ruleset says.
                if not ruleset.known(name) and not (self.party.sheets and self.party.has(name)):
                    uses.setdefault(fold(name), []).append((name, clue))
        strangers = []
        for (name, first), *others in uses.values():
            if not (near := vocabulary.near(name)):
                strangers.append((name, first))
                continue
            also = f" (also in {counted(len(others), 'other clue')})" if others else ""
            message = f'This ruleset has no ability called "{name}"{also}. Did you mean "{near}"?'
            edits = self.editor.replace(f'Change to "{near}"', first.file, first.line, name, near)
            yield at_clue(first, "unknown-ability", "warning", message, edits)
        # Several at once means another game's notes: one thing to mend, not many.
        for group in [strangers] if len(strangers) > 3 else [[each] for each in strangers]:
            names = [f'"{name}"' for name, _ in group[:12]] + ["others"] * (len(group) > 12)
            message = (
                f"This ruleset has no ability called {listed(names, 'or')}."
                " Use its own abilities, or choose or write a ruleset that has yours."
            )
            yield at_clue(group[0][1], "unknown-ability", "warning", message)

    def _missing_abilities(self) -> Iterator[Finding]:
        minor: dict[str, list[Clue]] = {}
        for clue in self.trail.clues.values():
            if self.party.finds(clue, hopeful=True) or self._needs_her(clue):
                continue
            abilities = lacking(clue, self.party)
            if not clue.core and clue.id not in self.blockers:
                minor.setdefault(abilities, []).append(clue)
                continue
            covered = clue.leads_to and all(id in self.judgement.walk.gained for id in clue.leads_to)
            message = (
                f'Nobody in the party has {abilities} for "{excerpt(clue.text)}", so you will need to'
                " improvise here. Accept any credible ability, or add one that they have to the clue."
            )
            severity = self._severity(clue, "advice" if covered else "warning")
            yield at_clue(clue, "ability-not-in-party", severity, message)
        for abilities, clues in minor.items():
            message = (
                f"Nobody in the party has {abilities}, which finds {counted(len(clues), 'clue')} that"
                " the case can do without. Accept another ability if you want them to have it."
            )
            yield at_clue(clues[0], "ability-not-in-party", "advice", message)

    def _not_offered(self) -> Iterator[Finding]:
        """With no party yet: the clues that stop the case for any party built from this game's own abilities."""
        ruleset = self.party.ruleset
        if self.party.sheets or self.judgement.verdict != "solvable":
            return
        ready_made = [each.sheet for each in self.judge.mystery.investigators]
        anyone = Party(
            ruleset, [Sheet("", dict.fromkeys(ruleset.abilities, 1)), *ready_made], self.judge.mystery.sources
        )
        for clue in (clue for clue in self.judge.judge(anyone).blockers if not anyone.finds(clue)):
            message = (
                f'"{excerpt(clue.text)}" is on the only way to the Conclusion and needs {lacking(clue, anyone)}, which'
                " players cannot choose in this game. Add one of its abilities to the clue, or add that one to the game."
            )
            yield at_clue(clue, "ability-not-offered", "warning", message)

    def _needs_her(self, clue: Clue) -> bool:
        return self.party.ruleset.system.solo and any(map(self.party.interpersonal, clue.abilities))

    def _interpersonal(self) -> Iterator[Finding]:
        """With no party, the detective is the one in the notes."""
        mystery = self.judge.mystery
        sheets = self.party.sheets or [each.sheet for each in mystery.investigators]
        detective = Party(self.party.ruleset, sheets, mystery.sources)
        for clue in self.trail.clues.values():
            if self._needs_her(clue) and not detective.finds(clue, hopeful=True):
                message = (
                    f'The detective lacks {lacking(clue, detective)} for "{excerpt(clue.text)}", and a Source'
                    " cannot do the talking. Add an ability that the detective has to the clue."
                )
                yield at_clue(
                    clue, "interpersonal-clue-unobtainable", self._severity(clue, "warning"), message
                )

    def _revelations(self) -> Iterator[Finding]:
        for revelation in self.trail.mystery.revelations:
            routes = max(revelation.listed, len(self.routes_to.get(revelation.id, ())))
            if routes < 3:
                message = (
                    f'"{excerpt(revelation.text)}" has {counted(routes, "free clue")} that they can get.'
                    " Three is safer: point more clues at it with (reveals: name)."
                )
                yield Finding("few-routes", "advice", revelation.file, revelation.line, message)

    @cached_property
    def routes_to(self) -> dict[str, list[str]]:
        """For each revelation, the clues to it that this party can get."""
        routes: dict[str, list[str]] = {}
        walk = self.judgement.walk if self.trail.linked else None
        for clue in self.trail.clues.values():
            if clue.id in walk.gained if walk else not self.judge.obstacle(clue, self.party):
                for id in clue.reveals:
                    routes.setdefault(id, []).append(clue.id)
        return routes
