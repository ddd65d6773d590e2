"""Writes a new mystery from her answers: the hook, the truth, the trail of clues, the reactions and the ending."""

from typing import Annotated

from msgspec import Meta

from coreclue.content.rulesets import bundled_rulesets
from coreclue.documents.markup import table
from coreclue.model.errors import BadInput
from coreclue.model.mystery import SourceFile
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.check.report import check
from coreclue.mystery.edit.structure import plain_title
from coreclue.mystery.edit.things import Line, Prose, line, marked, paragraphs
from coreclue.mystery.load import parse_mystery
from coreclue.mystery.parse.directory import key_of, words_of
from coreclue.mystery.parse.meanings import Meaning


class TrailStep(Value):
    """A scene, and the core clue in it that leads to the next."""

    title: Line = ""
    clue: Prose = ""
    abilities: tuple[Line, ...] = ()


class PlannedReaction(Value):
    trigger: Prose = ""
    text: Prose = ""


class Skeleton(Value):
    """Whatever is left blank gets words that say what belongs there."""

    title: Line = ""
    # The name of a bundled ruleset or one of hers, or nothing for the campaign's own.
    ruleset: Line = ""
    hook: Prose = ""
    truth: Prose = ""
    # The first is the Introduction.
    trail: Annotated[tuple[TrailStep, ...], Meta(min_length=1, max_length=100)] = (TrailStep(),)
    reactions: tuple[PlannedReaction, ...] = ()
    ending_title: Line = ""
    ending: Prose = ""


def written_skeleton(plan: Skeleton, ruleset: Ruleset) -> tuple[str, str]:
    """Its title and its Markdown, which has been checked and is solvable."""
    title = plain_title(plan.title) or "A New Mystery"
    titles = [
        plain_title(step.title) or (f"Lead {place}" if place else "The First Sign")
        for place, step in enumerate(plan.trail)
    ] + [plain_title(plan.ending_title) or "The Last Stand"]
    # Her own ruleset follows its kind of game, which still serves where that file is not kept.
    rules = plan.ruleset if plan.ruleset in bundled_rulesets() else f"{ruleset.game} ({plan.ruleset})"
    parts = [f"# {title}", f"Rules: {rules}" if plan.ruleset else ""]
    parts += ["## The Truth", paragraphs(plan.truth) or "Who is behind it, and what will they do next?"]
    for place, step in enumerate(plan.trail):
        onward = titles[place + 1]
        fields = f"Scene Type: {'Core' if place else 'Introduction'}\nLead-Outs: {onward}"
        clue = Meaning("clue", step.abilities, core=True, leads_to=(onward,))
        parts += [f"## {titles[place]}", fields, "" if place else paragraphs(plan.hook)]
        parts.append(marked(step.clue.strip() or "Something here shows where to look next.", clue))
    parts += [f"## {titles[-1]}", "Scene Type: Conclusion"]
    parts.append(paragraphs(plan.ending) or "What must they do to put a stop to it?")
    reactions = [(line(each.trigger) or "Any time", line(each.text)) for each in plan.reactions]
    if reactions := [each for each in reactions if each != ("Any time", "")]:
        parts += ["## Antagonist Reactions", table([("Trigger", "Reaction"), *reactions], headed=True)]
    text = "\n\n".join(filter(None, parts)) + "\n"
    _check(text, titles, ruleset)
    return title, text


def _check(text: str, titles: list[str], ruleset: Ruleset) -> None:
    seen = ["truth"]
    for title in titles:
        if (key := key_of(words_of(title))) in seen:
            raise BadInput(f'"{title}" is the title of another part. Give each scene its own.')
        seen.append(key)
    mystery = parse_mystery([SourceFile("new.md", text)], ruleset)
    report = check(mystery, ruleset)
    if report.verdict == "solvable" and len(mystery.scenes) == len(titles):
        return
    read = {scene.title for scene in mystery.scenes}
    if odd := next((title for title in titles if title not in read), None):
        raise BadInput(f'"{odd}" would not be read as the title of a scene. Choose another.')
    raise BadInput(f"Part of what you wrote reads as a scene or a link of its own. {report.summary}")
