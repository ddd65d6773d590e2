"""The mysteries that come with Coreclue."""

from pathlib import Path

DEFAULT_MYSTERY = "the-salt-ledger"


def bundled_mysteries() -> dict[str, Path]:
    return {path.stem: path for path in sorted((Path(__file__).parent / "cases").glob("*.md"))}
