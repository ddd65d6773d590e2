"""Text pasted from a PDF viewer or elsewhere, as Markdown."""


def from_pasted(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip("\n") + "\n"
