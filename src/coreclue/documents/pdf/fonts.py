"""What a font looks like, from its name, flags and weight."""

import ctypes
import re
from typing import Any, NamedTuple

import pypdfium2.raw as raw

# Font descriptor flags, from the PDF standard.
_ITALIC, _FORCE_BOLD = 1 << 6, 1 << 18
_BOLD_NAME = re.compile(
    r"(?i:bold|black(?!letter|adder|chan)|heavy|demi|-medi(?!um))|[-_ ,](?:Bd|Blk|Hv|Sb|B|BI)(?:It|Cn|\b)|^[A-Z]{2}BX|T?[a-z]OZI?$|[a-z][OT]BI?$"
)
_ITALIC_NAME = re.compile(r"(?i:ital|obli|slant|kursiv)|It$|[-_ ,]B?I$|^[A-Z]{2}TI\d")
_PLAIN_NAME = re.compile(r"(?i)regu|roman|book|light|normal|medium")
_CAPS_NAME = re.compile(r"(?i:small ?caps)|[a-z-]SC(?:\b|\d)|Caps\b|^[A-Z]{2}CSC")
_NO_NAME = re.compile(r"(?i)(?:CIDFont\+)?(?:F|T|TT|Font|Type3|TTE\w+t|MSTT\w+)?[\d_ ]*|untitled|unknown")
_SYMBOL_NAME = re.compile(r"(?i)dings|dingbat|ornament")
_STYLE_WORDS = re.compile(
    r"(?i)[-,].*|(?:semi|demi|extra)?bold|italic|oblique|regular|(?:ps)?mt$|ps\b|sc$|[\s_]"
)


class Font(NamedTuple):
    # Empty if its name says nothing about it.
    family: str
    bold: bool
    italic: bool
    small_caps: bool
    # Its letters stand for pictures, such as bullets.
    symbols: bool
    # Whether nothing says if it is bold or italic, so that it goes with the text before it.
    unknown: bool = False


def read_font(font: Any) -> Font:
    buffer, angle = ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    raw.FPDFFont_GetItalicAngle(font, angle)
    name = re.sub(r"^[A-Z]{6}\+|-Identity-[HV]$", "", buffer.value.decode("latin-1"))
    flags = max(0, raw.FPDFFont_GetFlags(font))
    italic = bool(flags & _ITALIC or abs(angle.value) > 4 or _ITALIC_NAME.search(name))
    # The weight is worked out from a stem width that many programs make up, so a name overrules it.
    heavy = raw.FPDFFont_GetWeight(font) >= 650 and not italic and not _PLAIN_NAME.search(name)
    return Font(
        "" if _NO_NAME.fullmatch(name) else _STYLE_WORDS.sub("", name),
        bool(flags & _FORCE_BOLD or _BOLD_NAME.search(name) or heavy),
        italic,
        # The small capitals flag is no use: some programs set it on every font.
        bool(_CAPS_NAME.search(name)),
        bool(_SYMBOL_NAME.search(name)),
    )
