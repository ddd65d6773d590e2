"""Users' text as it goes into exported Markdown."""

import re


def escaped(words: str, indent: str = "") -> str:
    """Escapes text, so that Markdown makes no link, picture, heading or HTML of it."""
    plain = re.sub(r"[\\`*_\[\]<>|~]|&(?=#?\w+;)", r"\\\g<0>", words)
    lines = (re.sub(r"^(\d*)([#+=-]|(?<=\d)[.)])", _guard, line.strip()) for line in plain.splitlines())
    return f"  \n{indent}".join(filter(None, lines))


def _guard(found: re.Match[str]) -> str:
    return f"{found[1]}\\{found[2]}"
