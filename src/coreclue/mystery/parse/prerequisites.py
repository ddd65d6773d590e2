"""Binds a clue's prerequisites to the clues that they name, and reports those that name none."""

import re

from rapidfuzz import fuzz, process

from coreclue.model.mystery import Clue, Edit, LooseEnd
from coreclue.model.names import fold
from coreclue.mystery.parse.clues import Draft
from coreclue.mystery.parse.doubts import Doubts


class Prerequisites:
    def __init__(self, named: dict[str, Clue], doubts: Doubts, loose_ends: list[LooseEnd]) -> None:
        self.named, self.doubts, self.loose_ends = named, doubts, loose_ends
        self._guesses = 0

    def bound(self, clue: Clue, draft: Draft) -> Clue:
        needs = []
        for words in draft.needs:
            for part in filter(None, (p.strip(' #."“”`') for p in re.split(r",|&|\+|\band\b", words))):
                if other := self.named.get(fold(part)) or self.named.get(fold(part.removeprefix("the "))):
                    needs.append(other.id)
                else:
                    self._no_such_clue(clue, part)
        if "leveraged" in clue.tags and not draft.needs:
            self.loose_ends.append(LooseEnd("condition", clue.scene, clue.id))
            message = (
                "This leveraged clue does not say which clue comes first."
                " Put {#name} on that one and (needs: name) on this one."
            )
            self.doubts.add("condition-in-prose", "advice", clue.file, clue.line, message)
        elif not draft.needs and (clue.core or clue.leads_to):
            self.doubts.about_condition(draft.text, clue.file, clue.line)
        return clue.but(needs=tuple(dict.fromkeys(needs)))

    def _no_such_clue(self, clue: Clue, written: str) -> None:
        self._guesses += 1
        names = list(self.named) if self._guesses <= 200 else []
        best = process.extractOne(fold(written), names, scorer=fuzz.WRatio, score_cutoff=80)
        guess = self.named[best[0]] if best else None
        wordy = " " in written and not guess
        self.loose_ends.append(
            LooseEnd("condition" if wordy else "need", clue.scene, clue.id, guess.id if guess else "")
        )
        repair = "Put {#name} on the clue that comes first, and use that name here."
        edits: tuple[Edit, ...] = ()
        message = f'This clue needs "{written}", but no clue has that name. '
        if guess:
            label = f'Change to "{guess.name}"'
            edits = self.doubts.editor.replace(label, clue.file, clue.line, written, guess.name)
            repair = f'Did you mean "{guess.name}"?'
        self.doubts.add("prerequisite-unobtainable", "warning", clue.file, clue.line, message + repair, edits)
