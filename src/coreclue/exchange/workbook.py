"""The cells of an XLSX or ODS workbook, as text."""

import io
import re
from datetime import date, time, timedelta
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from coreclue.documents.zips import Zip
from coreclue.exchange.cells import MAX_CELLS
from coreclue.model.errors import BadInput

MAX_WORKBOOK = 20_000_000
_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d{1,7})")


def is_workbook(packed: Zip) -> bool:
    return "xl/workbook.xml" in packed.names or "content.xml" in packed.names


def read_workbook(content: bytes, name: str) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden, from its cell A1."""
    packed = Zip(content, name)
    packed.limit(MAX_WORKBOOK)
    survey = _Survey(name)
    # Shared strings first, so that the cells that repeat them can be weighed.
    for member in sorted(packed.names, key=lambda member: "sharedstrings" not in member.lower()):
        survey.walk(member, packed.read(member))
    survey.check_formulas()
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            shown = [
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            ]
            sheets = {
                title: book.get_sheet_by_name(title).to_python(skip_empty_area=False) for title in shown
            }
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        # A panic in the Rust reader is not an Exception.
        raise _unreadable(name) from None
    return {title: [[_text(cell) for cell in row] for row in rows] for title, rows in sheets.items()}


def _unreadable(name: str) -> BadInput:
    return BadInput(f"{name} is not a workbook that Coreclue can read. Save it again as XLSX, ODS or CSV.")


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)[:10] if isinstance(cell, date | time | timedelta) else str(cell)


class _Survey:
    """Checks a workbook's size and formulas before it is read.

    The library makes room for a sheet's whole rectangle, however few cells are filled, and reads an error as empty.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.row = self.column = self.height = self.width = 0
        self.earlier_sheets = self.letters = 0
        self.copies = self.row_copies = 1
        self.in_cell = self.formula = self.valued = self.shared = False
        self.tag = ""
        self.strings: list[int] = []
        self.member = ""
        # By the file of each sheet, its first faulty formula; the ids of hidden sheets; and each id's file.
        self.faults: dict[str, str] = {}
        self.hidden: set[str] = set()
        self.files: dict[str, str] = {}

    def check_formulas(self) -> None:
        """Raises BadInput for a formula with an error or no result, unless its sheet is hidden."""
        skipped = tuple(f"/{self.files[id]}" for id in self.hidden if id in self.files)
        for member, fault in self.faults.items():
            if not member.endswith(skipped):
                raise BadInput(fault)

    def _fault(self, what: str) -> None:
        self.faults.setdefault(self.member, f"{self.name}, line {self.row}, column {self.column}: {what}")

    def walk(self, member: str, content: bytes) -> None:
        self.member = member
        if not re.match(rb"\W{0,200}<", content):
            if re.search(rb"sheetData|table-row", content) or member.endswith("workbook.bin"):
                self._refuse()
            return
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = lambda *_: self._refuse()
        try:
            parser.Parse(content, True)
        except (expat.ExpatError, ValueError, LookupError):
            # Old drawing parts are often not well formed, and are never read.
            if not member.endswith(".vml") or b"sheetData" in content:
                self._refuse()

    def _refuse(self) -> None:
        raise _unreadable(self.name)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        tag, has = tag.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in given.items()}
        self.tag = tag
        self._note_sheet(tag, has)
        if tag == "si":
            self.strings.append(0)
        elif tag in ("table", "sheetData"):
            self.earlier_sheets += self.height * self.width
            self.row = self.height = self.width = 0
        elif tag in ("row", "table-row"):
            self.row_copies = max(1, int(has.get("number-rows-repeated", 1)))
            self.row, self.column = abs(int(has.get("r", self.row + self.row_copies))), 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._cell(has)
        elif tag == "s" and self.in_cell:
            # A run of spaces in ODS.
            self._count(abs(int(has.get("c", 1))))
        elif tag == "sst" and int(has.get("uniqueCount", 0)) > MAX_WORKBOOK // 8:
            raise self._too_large()
        elif tag == "f" and self.in_cell:
            self.formula = True
        elif tag in ("v", "is", "p") and self.in_cell:
            self._filled()

    def _note_sheet(self, tag: str, has: dict[str, str]) -> None:
        if tag == "sheet" and has.get("state", "visible") != "visible":
            self.hidden.add(has.get("id", ""))
        elif tag == "Relationship" and self.member.endswith("workbook.xml.rels"):
            self.files[has.get("Id", "")] = has.get("Target", "").rpartition("/")[2]

    def _cell(self, has: dict[str, str]) -> None:
        repeats = max(1, int(has.get("number-columns-repeated", 1)))
        self.column += repeats
        self.in_cell, self.formula, self.copies = True, False, repeats * self.row_copies
        self.valued, self.shared = has.get("t") == "str", has.get("t") == "s"
        if "r" in has:
            if not (found := _REFERENCE.fullmatch(has["r"])):
                raise _unreadable(self.name)
            self.row = int(found[2])
            self.column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(found[1].upper())))
        if has.get("t") == "e":
            self._fault("this formula gives an error. Correct it.")
        if any("value" in key or key == "formula" for key in has):
            self._filled()
            self._count(len(has.get("string-value", "")))

    def _end(self, tag: str) -> None:
        if tag.rpartition(":")[2] in ("c", "table-cell", "covered-table-cell"):
            if self.formula and not self.valued:
                self._fault(
                    "this formula has no saved result. Open the workbook in a spreadsheet program and save it again."
                )
            self.in_cell = False

    def _filled(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.earlier_sheets + self.height * self.width > MAX_CELLS:
            raise self._too_large()

    def _characters(self, text: str) -> None:
        self.valued |= self.tag == "v"
        if self.strings and not self.in_cell and self.tag == "t":
            self.strings[-1] += len(text)
        shared = self.in_cell and self.shared and self.tag == "v" and text.strip()
        self._count(self.strings[int(text)] if shared else len(text))

    def _count(self, letters: int) -> None:
        self.letters += letters * (self.copies if self.in_cell else 1)
        if self.letters > MAX_WORKBOOK:
            raise self._too_large()

    def _too_large(self) -> BadInput:
        return BadInput(f"{self.name} is too large for a roster: over {MAX_CELLS:,} cells, or too much text.")
