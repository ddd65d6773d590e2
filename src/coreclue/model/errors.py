"""The two ways of saying no. Both carry a sentence for the person who asked."""


class BadInput(Exception):
    """A file, folder or setting that cannot be used."""


class Refusal(Exception):
    """A command that changes nothing. `code` is stable; `forceable` says that the GM may overrule it."""

    def __init__(self, code: str, message: str, *, forceable: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.forceable = forceable
