"""Collects a document's pictures, in forms that a browser shows."""

import io

from PIL import Image

from coreclue.model.value import digest_of

MAX_PICTURE = 10_000_000
MAX_PICTURES = 100_000_000
# The longer side, in pixels, of a picture that is drawn or scaled down.
LONGEST = 2000
_READ = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_SHOWN = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif", "WEBP": "webp"}


def encoded(image: Image.Image) -> bytes:
    """A PNG for a drawing, and a JPEG for a painting or photograph."""
    out = io.BytesIO()
    if image.has_transparency_data:
        image.convert("RGBA").save(out, "PNG")
    elif (flat := image.convert("RGB")).getcolors(256):
        flat.save(out, "PNG", compress_level=3)
    else:
        flat.save(out, "JPEG", quality=88)
    return out.getvalue()


def file_name(content: bytes, suffix: str = "") -> str:
    """Made from the content, so that two documents saved in one folder never overwrite each other's pictures."""
    suffix = suffix or ("png" if content.startswith(b"\x89PNG") else "jpg")
    return f"picture-{digest_of(content)[:12]}.{suffix}"


class Pictures:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._total = 0

    @property
    def full(self) -> bool:
        return self._total >= MAX_PICTURES - MAX_PICTURE

    def keep(self, content: bytes) -> str | None:
        """The file name for the Markdown to use. None if it is no usable picture, or there is no more room."""
        try:
            with Image.open(io.BytesIO(content), formats=_READ) as image:
                suffix = _SHOWN.get(image.format or "", "")
                if not suffix or len(content) > MAX_PICTURE:
                    image.thumbnail((LONGEST, LONGEST))
                    content, suffix = encoded(image), ""
        except Exception:
            # Pillow's readers fail in many ways on a damaged picture.
            return None
        name = file_name(content, suffix)
        if name not in self.files:
            if self.full or len(content) > MAX_PICTURE:
                return None
            self.files[name] = content
            self._total += len(content)
        return name
