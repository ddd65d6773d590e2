"""Keeps what the Lead-In and Lead-Out lines say, and reports a link that only one of its ends declares."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from coreclue.model.mystery import Scene
from coreclue.mystery.parse.contents import Lead
from coreclue.mystery.parse.doubts import Doubts

_NEEDS_NO_LEAD_IN = {"reaction", "hazard", "subplot"}


@dataclass(slots=True)
class Side:
    """What the Lead-In lines say, or the Lead-Out lines."""

    links: dict[tuple[str, str], Lead] = field(default_factory=dict)
    # Each scene's last such line.
    lines: dict[str, Lead] = field(default_factory=dict)
    guessed: set[tuple[str, str]] = field(default_factory=set)


class LeadLines:
    def __init__(self, scenes: Mapping[str, Scene], doubts: Doubts) -> None:
        self.scenes, self.doubts = scenes, doubts
        self.sides = {"in": Side(), "out": Side()}

    def report_one_sided(self) -> None:
        ins, outs = self.sides["in"], self.sides["out"]
        if not (ins.lines and outs.lines):
            return
        for link, lead in outs.links.items():
            source, target = (self.scenes[id] for id in link)
            excused = target.id not in ins.lines and _NEEDS_NO_LEAD_IN.intersection(target.types)
            if link not in ins.links and link not in ins.guessed and not excused:
                self._one_sided(source, lead, target, "Lead-In", ins)
        for link, lead in ins.links.items():
            source, target = (self.scenes[id] for id in link)
            excused = source.id not in outs.lines and {"alternate"}.intersection(source.types)
            if link not in outs.links and link not in outs.guessed and not excused:
                self._one_sided(target, lead, source, "Lead-Out", outs)

    def _one_sided(self, scene: Scene, lead: Lead, other: Scene, missing: str, side: Side) -> None:
        editor, label = self.doubts.editor, f'Add "{scene.title}" as a {missing} of "{other.title}"'
        line = side.lines.get(other.id)
        plain = line.piece.text.plain if line else ""
        if (
            line
            and line.piece.kind == "paragraph"
            and "\n" not in plain
            and editor.ends_with(other.file, line.piece.line, plain)
        ):
            edits = editor.append(label, other.file, line.piece.line, f"; {scene.title}")
        else:
            edits = editor.add_field(label, other, missing, scene.title)
        verb = "leads out to" if missing == "Lead-In" else "has a Lead-In from"
        message = (
            f'"{scene.title}" {verb} "{other.title}", which does not list it as a {missing}.'
            " Add it there, or remove it here."
        )
        self.doubts.add("one-sided-link", "warning", scene.file, lead.piece.line, message, edits)
