"""Opens a zip from a stranger. Nothing is unpacked to the disk, or unpacked at all before its size is known."""

import io
import re
import zipfile
import zlib

from coreclue.model.errors import BadInput
from coreclue.model.names import shortened

MAX_MEMBERS = 5000
# Text packs to a tenth or a fiftieth; only a bomb packs to much less.
_MAX_RATIO, _ALWAYS_FINE = 200, 5_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Zip:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self._packed = len(content)
        # The list of members is itself slow to read when it is long.
        if content.count(b"PK\x01\x02") > MAX_MEMBERS:
            raise BadInput(f"{name} holds more than {MAX_MEMBERS:,} files, which is too many.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise self._damaged() from None
        self.names = self._zip.namelist()
        for member in self._zip.infolist():
            path = member.filename
            if re.search(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:$|[/\\])", path):
                raise BadInput(
                    f'{name} names a path outside itself, "{shortened(path, 80)}", so it was not read.'
                )
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput(f"{name} is packed in an unusual way. Save it again as an ordinary zip.")
        if len(set(self.names)) < len(self.names):
            raise self._damaged()

    def limit(self, most: int) -> None:
        size = sum(member.file_size for member in self._zip.infolist())
        if size > min(most, max(_ALWAYS_FINE, self._packed * _MAX_RATIO)):
            raise BadInput(
                f"{self.name} is too large once unpacked ({size // 1_000_000:,} MB), so it was not read."
            )

    def size(self, member: str) -> int:
        return self._zip.getinfo(member).file_size

    def read(self, member: str) -> bytes:
        try:
            with self._zip.open(member) as file:
                # Asking for a length keeps a member that lies about its size from being inflated whole.
                return file.read(self._zip.getinfo(member).file_size + 1)
        except KeyError:
            raise BadInput(f"{self.name} is incomplete: {shortened(member, 100)} is missing.") from None
        except _DAMAGE:
            raise self._damaged() from None

    def _damaged(self) -> BadInput:
        return BadInput(f"{self.name} is damaged, cut short or locked with a password. Save it again.")
