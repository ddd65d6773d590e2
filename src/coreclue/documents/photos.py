"""Makes a picture fit to share: scaled down, upright, and without what a camera wrote in it."""

import io
import warnings

from PIL import Image, ImageOps

from coreclue.documents.pictures import LONGEST, encoded
from coreclue.model.errors import BadInput

MAX_BYTES = 20_000_000
MAX_PIXELS = 50_000_000
# The longer side of a portrait, in pixels.
PORTRAIT = 800
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
# What a file may say about how it is drawn. Anything else could say who took it, when or where.
_DRAWING = frozenset((
    "adobe", "adobe_transform", "aspect", "background", "chromaticity", "dpi", "duration", "extension", "gamma",
    "interlace", "jfif", "jfif_density", "jfif_unit", "jfif_version", "loop", "progression", "progressive", "srgb",
    "transparency", "version",
))  # fmt: skip

# `_opened` refuses far smaller pictures than those that Pillow warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def too_large(what: str = "That picture") -> BadInput:
    return BadInput(f"{what} is over the limit of {MAX_BYTES // 1_000_000} MB. Save a smaller one.")


def _opened(content: bytes, what: str) -> Image.Image | None:
    """Reads only the header, so that a huge picture is refused at once. None if that is not a picture's."""
    if len(content) > MAX_BYTES:
        raise too_large(what)
    too_many = BadInput(
        f"{what} is over the limit of {MAX_PIXELS // 1_000_000} megapixels. Save a smaller one."
    )
    try:
        image = Image.open(io.BytesIO(content), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_many from None
    except Exception:
        # Pillow's readers fail in many ways on a damaged picture.
        return None
    if image.width * image.height > MAX_PIXELS:
        raise too_many
    return image


def cleaned(content: bytes, longest: int = LONGEST, what: str = "That picture") -> bytes:
    """The picture drawn afresh, as a JPEG or PNG. Of an animation, that is the first frame."""
    if (image := _opened(content, what)) is None:
        raise BadInput(f"{what} cannot be read. Save it as a JPEG, PNG, WebP or GIF.")
    try:
        if image.mode.startswith("I;16"):
            image = image.convert("I").point(lambda value: value / 256).convert("L")
        elif image.mode in ("P", "1") or "transparency" in image.info:
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((longest, longest))
        image = ImageOps.exif_transpose(image)
        image.info = {}
        return encoded(image)
    except Exception:
        raise BadInput(f"{what} is damaged. Save it again, or choose another.") from None


def cleaned_if_need_be(content: bytes, what: str) -> bytes:
    """A small picture with nothing written in it is kept as it is, and so loses no sharpness or animation."""
    if (image := _opened(content, what)) is None:
        return content
    try:
        # A PNG may have text after its pixels.
        written = image.info.keys() | (
            getattr(image, "text", {}).keys() if max(image.size) <= LONGEST else ()
        )
    except Exception:
        raise BadInput(f"{what} is damaged. Save it again, or choose another.") from None
    others = {name for name, _ in getattr(image, "applist", ())} - {"APP0", "APP14"}
    plain = written <= _DRAWING and not others and image.format != "MPO"
    return content if plain and max(image.size) <= LONGEST else cleaned(content, what=what)
