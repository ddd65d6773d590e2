"""Dismisses a finding of the checker ("That is meant") by writing its first sentence in a comment in the notes."""

import re
from collections.abc import Iterable, Sequence

from coreclue.model.errors import BadInput
from coreclue.model.mystery import Finding, SourceFile
from coreclue.mystery.edit.changes import Change

MEANT_COMMENT = re.compile(r"^<!-- meant \((?P<code>[a-z-]{1,60})\): (?P<said>.{1,1000}) -->[ \t]*$", re.M)
_FIRST_SENTENCE = re.compile(r'(?:"[^"]*"|.)*?(?:[.?](?= [A-Z"])|$)')


def _said(finding: Finding) -> str:
    first = _FIRST_SENTENCE.match(" ".join(finding.message[:900].split()))
    return re.sub(r"-{2,}", "–", first[0] if first else "")


def _key(code: str, said: str) -> tuple[str, str]:
    """Counts and line numbers change as she writes, so figures outside quotation marks are left out."""
    return code, re.sub(r'("[^"]*")|\d+(?: [a-z]+)?', lambda found: found[1] or "", said).casefold()


def not_meant(findings: Iterable[Finding], files: Sequence[SourceFile]) -> list[Finding]:
    texts = (file.text for file in files if "<!-- meant" in file.text)
    meant = {_key(*found.groups()) for text in texts for found in MEANT_COMMENT.finditer(text)}
    return [each for each in findings if not meant or _key(each.code, _said(each)) not in meant]


def mean(finding: Finding, files: Sequence[SourceFile]) -> list[Change]:
    """Writes the comment at the end of the finding's file, unless it is there."""
    file = next((file for file in files if file.name == finding.file), files[0])
    comment = f"<!-- meant ({finding.code}): {_said(finding)} -->"
    if not MEANT_COMMENT.fullmatch(comment):
        raise BadInput("That is not one of the checker's findings.")
    if not not_meant([finding], files):
        return []
    end = len(file.text)
    gap = "" if file.text.endswith(("\n\n", "-->\n")) else "\n" if file.text.endswith("\n") else "\n\n"
    return [Change(file.name, end, end, f"{gap}{comment}\n")]
