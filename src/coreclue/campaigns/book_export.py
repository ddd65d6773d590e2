"""The book as Markdown: all of it with Obsidian's links for the GM, and the part that the players know."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import count

from coreclue.campaigns.markdown_text import escaped
from coreclue.model.book import BookEntry
from coreclue.model.corkboard import UNTOUCHED
from coreclue.model.names import shortened
from coreclue.model.state import Case, State
from coreclue.mystery.images import image_type
from coreclue.rules.corkboard.cards import cards_of, strings_between
from coreclue.rules.entries import all_entries
from coreclue.views.book import EntryRow, book_rows, entry_view, plain_text
from coreclue.views.known import known_entries
from coreclue.views.listings import stat_block_text
from coreclue.views.timeline import CaseStory, story_so_far
from coreclue.views.viewers import Gm, Viewer

FOLDERS = {"person": "People", "place": "Places", "group": "Groups", "thing": "Things"}
_INDEX = "The book"
_LABELS = {"scene": "Scene:", "jotting": "Your note:", "shared": "Shared:"}
# What a link cannot hold, or Windows will not have in a file's name.
_UNSAFE = re.compile(r"[\x00-\x1f\[\]#^|\\/:*?\"<>`%]")
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.I)


def players_part(state: State, viewer: Viewer) -> list[str]:
    """The paragraphs that the case notes gain: the who's who, the events that they know of, string and recaps."""
    out = []
    lines = []
    for known in known_entries(state, viewer):
        once = f" (known before as {escaped(', '.join(known.formerly))})" if known.formerly else ""
        about = f": {escaped(known.description, '  ')}" if known.description else ""
        lines.append(f"- **{escaped(known.name)}**{once}{about}")
    out += ["## Who’s who", "\n".join(lines)] if lines else []
    stories = story_so_far(state, viewer)
    events = [
        f"- {', '.join(filter(None, (story.title * (len(stories) > 1), day.day, line.time)))}: {escaped(line.text, '  ')}"
        for story in stories
        for day in story.days
        for line in day.lines
        if line.kind == "event"
    ]
    out += ["## Timeline", "\n".join(events)] if events else []
    strings = [f"- {escaped(line)}" for case in state.cases for line in _strings(state, case, viewer)]
    out += ["## String on the board", "\n".join(strings)] if strings else []
    for recap in (recap for story in stories for recap in story.recaps):
        out += [f"## Recap of session {recap.session}", *map(escaped, recap.text.split("\n\n"))]
    return out


def _strings(state: State, case: Case, viewer: Viewer) -> Iterator[str]:
    """Each string on that case's board, as "Nora Tully → The lease: paid him?"."""
    cards = cards_of(state.but(case=case), viewer.seat)
    strings = state.desk.boards.get(case.id, UNTOUCHED).strings
    for string in strings_between(cards, strings, viewer.seat).values():
        ends = (next(filter(None, cards[id].words), "A picture") for id in (string.start, string.end))
        yield ": ".join(filter(None, (" → ".join(shortened(end, 80) for end in ends), string.label)))


class _Writer:
    """Writes a page for each entry and each case. `link` makes a link of a page's title."""

    def __init__(self, state: State, link: Callable[[str], str], level: str) -> None:
        self.state, self.link, self.level = state, link, level
        self.entries = all_entries(state)
        self.stories = story_so_far(state, Gm())
        self._taken = {name.casefold() for name in (_INDEX, "Cases", *FOLDERS.values())}
        self.titles = {id: self._title(entry.name) for id, entry in self.entries.items()}
        self.case_titles = {
            case.id: self._title(story.title) for case, story in zip(state.cases, self.stories, strict=True)
        }
        self._by_name = {escaped(entry.name): id for id, entry in self.entries.items()}
        names = "|".join(map(re.escape, sorted(self._by_name, key=len, reverse=True)))
        self._names = re.compile(rf"(?<![\w\\])(?:{names or '(?!)'})(?!\w)")

    def _title(self, name: str) -> str:
        """A name that is safe for a file and a link, and that no other page has."""
        safe = " ".join(_UNSAFE.sub(" ", name).split())[:60].strip(". ") or "Unnamed"
        safe = f"The {safe}" if _RESERVED.fullmatch(safe) else safe
        titles = (safe if number == 1 else f"{safe} {number}" for number in count(1))
        title = next(each for each in titles if each.casefold() not in self._taken)
        self._taken.add(title.casefold())
        return title

    def text(self, words: str, own: str = "", indent: str = "") -> str:
        """Her words, with each name in the book as a link, other than that of the entry `own`."""

        def linked(found: re.Match[str]) -> str:
            id = self._by_name[found[0]]
            return found[0] if id == own else self.link(self.titles[id])

        paragraphs = (self._names.sub(linked, escaped(each, indent)) for each in words.split("\n\n"))
        return f"\n\n{indent}".join(filter(None, paragraphs))

    def entry(self, entry: BookEntry, row: EntryRow) -> Iterator[str]:
        view = entry_view(self.state, entry.id)
        yield f"*{entry.kind.capitalize()}. Known to: {escaped('; '.join(row.known)) or 'no player'}.*"
        if self.titles[entry.id] != entry.name:
            yield f"**Name:** {escaped(entry.name)}"
        figures = stat_block_text(self.state.ruleset, view.figures) if view.figures else ""
        parts = {
            "Players may know": entry.description,
            "Only you know": entry.notes,
            "Figures": figures,
            "Fights as": entry.fights_as,
        }
        yield from (f"**{label}:** {self.text(words, entry.id)}" for label, words in parts.items() if words)
        for case in reversed(view.history):
            yield f"**In {self.link(self.case_titles[case.id])}**"
            yield self.text(case.written, entry.id)
            lines = [
                *(f"Appears in {each.title}{' (played)' * each.played}" for each in case.appearances),
                *(f"{'Shared' if each.shared else 'Found'}: {each.text}" for each in case.learned),
                *(f"Your note: {text}" for text in case.jottings),
            ]
            yield "\n".join(f"- {self.text(line, entry.id, '  ')}" for line in lines)

    def case(self, story: CaseStory) -> Iterator[str]:
        for day in story.days:
            yield f"{self.level} {day.day}"
            yield "\n".join(
                f"- {' '.join(filter(None, (line.time, _LABELS.get(line.kind))))} {self.text(line.text, indent='  ')}{' *(GM only)*' * line.hers}"
                for line in day.lines
            )
        for recap in story.recaps:
            yield f"{self.level} Recap of session {recap.session}"
            yield self.text(recap.text)

    def pages(self) -> Iterator[tuple[str, str, list[str], BookEntry | None]]:
        """Each page's folder, title and paragraphs, and its entry if it is one's."""
        rows = {row.id: row for row in book_rows(self.state)}
        for kind, folder in FOLDERS.items():
            for id, entry in self.entries.items():
                if entry.kind == kind:
                    yield folder, self.titles[id], list(filter(None, self.entry(entry, rows[id]))), entry
        for case, story in zip(self.state.cases, self.stories, strict=True):
            yield (
                "Cases",
                self.case_titles[case.id],
                [*self.case(story), *self._board(case), *self._improvised(case)],
                None,
            )

    def _board(self, case: Case) -> Iterator[str]:
        notes = (
            f"{note.name}: {note.text}" for note in self.state.desk.notes.values() if note.case == case.id
        )
        if lines := [*notes, *_strings(self.state, case, Gm())]:
            yield f"{self.level} The players’ notes and string"
            yield "\n".join(f"- {self.text(line, indent='  ')}" for line in lines)

    def _improvised(self, case: Case) -> Iterator[str]:
        for scene in (each for each in case.improvised.values() if each.notes):
            yield f"{self.level} Improvised: {escaped(scene.title)}"
            yield from (self.text(plain_text(block)) for block in scene.notes)


def as_one_file(state: State) -> str:
    """Without the pictures. Links lead to headings."""
    out, last = [f"# {_INDEX}", "For the GM alone: it holds every secret."], ""
    for folder, title, paragraphs, _ in _Writer(state, lambda title: f"[[#{title}|{title}]]", "####").pages():
        out += [f"## {folder}"] * (folder != last) + [f"### {title}", *paragraphs]
        last = folder
    return "\n\n".join(out) + "\n"


def as_vault(state: State, image: Callable[[str], bytes | None]) -> bytes:
    """A zip of a note for each entry and case, with the pictures."""
    files: dict[str, bytes] = {}
    index, last = ["For the GM alone: it holds every secret.\n"], ""
    for folder, title, paragraphs, entry in _Writer(state, lambda title: f"[[{title}]]", "##").pages():
        if entry and entry.picture and (content := image(entry.picture.digest)):
            name = f"{entry.picture.digest[:12]}.{(image_type(content) or 'png').rpartition('/')[2]}"
            files[f"Pictures/{name}"] = content
            paragraphs = [f"![[{name}|300]]", *paragraphs]
        files[f"{folder}/{title}.md"] = ("\n\n".join(paragraphs) + "\n").encode()
        index += [f"\n## {folder}\n"] * (folder != last) + [f"- [[{title}]]"]
        last = folder
    files[f"{_INDEX}.md"] = ("\n".join(index) + "\n").encode()
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        for name, content in files.items():
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()
