"""The GM's own files behind a running case: saving them reloads it, and what was found stays found."""

from collections.abc import Hashable
from pathlib import Path

import msgspec
from sqlalchemy import delete, insert, select

from coreclue.model.errors import BadInput, Refusal
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.mystery.load import Loaded, fingerprint, load_mystery
from coreclue.mystery.match import Doubt, match, rebind
from coreclue.table import schema
from coreclue.table.database import Database
from coreclue.table.log import StoreFailure
from coreclue.table.table import Table


class Notes:
    def __init__(self, database: Database, campaign: str, case: str) -> None:
        self.case = case
        self._database = database
        self._row = {"campaign": campaign, "case_id": case}
        self._seen: Hashable = object()
        # Why the last save could not be used.
        self.problem: str | None = None
        with database.reading() as connection:
            row = connection.execute(select(schema.sources).filter_by(**self._row)).first()
        self.path = Path(row.path) if row else None
        self._digest: str = row.digest if row else ""
        self.doubtful = msgspec.json.decode(row.doubtful, type=list[Doubt]) if row else []

    def follow(self, path: Path, loaded: Loaded) -> None:
        self.path, self._digest = path, Document(loaded.mystery).digest
        self._save()

    def _save(self) -> None:
        row = self._row | {
            "path": str(self.path),
            "digest": self._digest,
            "doubtful": msgspec.json.encode(self.doubtful),
        }
        with self._database.writing() as connection:
            connection.execute(delete(schema.sources).filter_by(**self._row))
            connection.execute(insert(schema.sources), row)

    def look(self, state: State) -> Loaded | BadInput | None:
        """Reads the files if they have changed. It may be slow, and leaves the table alone, so play goes on."""
        if self.path is None or (seen := fingerprint(self.path)) == self._seen:
            return None
        self._seen = seen
        try:
            loaded = load_mystery(self.path, state.ruleset)
        except BadInput as problem:
            return problem
        if state.mystery.scenes and not any(file.text.strip() for file in loaded.mystery.files):
            return BadInput(f"{self.path} is empty.")
        return loaded

    def take(self, table: Table, loaded: Loaded | BadInput) -> None:
        if isinstance(loaded, BadInput):
            self.problem = f"{loaded} The last good version is still in play."
            return
        self.problem = None
        digest, case = Document(loaded.mystery).digest, table.state.case
        if digest == self._digest or case.id != self.case:
            return
        keep = {*case.entered, *case.found, *case.moved, *case.moved.values()}
        matched = match(table.state.mystery, loaded.mystery, keep)
        table.revise(
            matched.mystery,
            {new: kept for new, kept in matched.mapping.items() if new != kept},
            loaded.images,
        )
        ids = matched.mystery.scene_by_id.keys() | matched.mystery.clue_by_id.keys()
        still_open = [
            doubt for doubt in self.doubtful if doubt.candidate_id in ids and doubt.old_id not in ids
        ]
        self.doubtful, self._digest = [*still_open, *matched.doubtful], digest
        self._save()

    def could_not_store(self, failure: StoreFailure) -> None:
        """The next look reads the files again."""
        self.problem, self._seen = f"Your changes could not be stored. {failure}", object()

    def confirm(self, table: Table, old: str, same: bool) -> None:
        doubt = next((doubt for doubt in self.doubtful if doubt.old_id == old), None)
        if doubt is None:
            raise Refusal("no_prompt", "That has been settled already.")
        if same:
            table.revise(
                rebind(table.state.mystery, doubt.candidate_id, doubt.old_id),
                {doubt.candidate_id: doubt.old_id},
                {},
            )
        self.doubtful = [
            d for d in self.doubtful if d is not doubt and not (same and d.candidate_id == doubt.candidate_id)
        ]
        self._save()
