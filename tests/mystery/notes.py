"""Short ways to write notes in a test and to look at what was read."""

from pathlib import Path

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.mystery import Block, Clue, Finding, Mystery, SourceFile
from coreclue.mystery.check.report import Report, check
from coreclue.mystery.load import parse_mystery

RULES = load_ruleset()
FIXTURES = Path(__file__).parents[1] / "fixtures" / "notes"
LOCK_KEEPER = (FIXTURES / "lock-keeper.md").read_text(encoding="utf-8")
ROUGH = (FIXTURES / "rough-notes.md").read_text(encoding="utf-8")


def read(text: str, ruleset: str = "standard") -> Mystery:
    return parse_mystery([SourceFile("notes.md", text)], load_ruleset(ruleset))


def at_the_yard(body: str, rest: str = "", ruleset: str = "standard") -> Mystery:
    """The body is the Introduction's, and there are a Conclusion and a Ferry for it to name."""
    return read(
        f"## The Yard (Intro)\n\n{body}\n\n## Node C: The Ferry (ALTERNATE)\n\n"
        f"## Scene 3: The Mill (Conclusion)\n\n{rest}",
        ruleset,
    )


def one_clue(body: str) -> Clue:
    (clue,) = at_the_yard(body).clues
    return clue


def checked(mystery: Mystery, *abilities: str) -> Report:
    """Each argument is one character's abilities, with commas between."""
    party = [Sheet(f"P{n}", dict.fromkeys(own.split(", "), 2)) for n, own in enumerate(abilities, 1)]
    return check(mystery, RULES, party)


def found(report: Report, code: str) -> list[Finding]:
    return [finding for finding in report.findings if finding.code == code]


def alarms(report: Report) -> list[tuple[str, str]]:
    return [(finding.severity, finding.code) for finding in report.findings if finding.severity != "advice"]


def titles(mystery: Mystery, ids: tuple[str, ...] | None = None) -> list[str]:
    return (
        [scene.title for scene in mystery.scenes]
        if ids is None
        else [mystery.scene_by_id[i].title for i in ids]
    )


def words(blocks: tuple[Block, ...]) -> str:
    """The text of the blocks that is in no clue, a line to each."""
    runs = (run for block in blocks for run in (block.spans, *block.cells))
    return "\n".join(filter(None, ("".join(span.text for span in run if not span.clue) for run in runs)))


def accepted(mystery: Mystery, finding: Finding, choice: int = 0) -> Mystery:
    """The notes after one of the finding's edits."""
    edit, files = finding.edits[choice], []
    for file in mystery.files:
        lines = file.text.split("\n")
        if file.name == edit.file:
            assert lines[edit.line - 1] == edit.old
            lines[edit.line - 1] = edit.new
        files.append(SourceFile(file.name, "\n".join(lines)))
    return parse_mystery(files, RULES)
