"""The mysteries that come with Coreclue."""

from pathlib import Path

# For each kind of game, the one that a new table opens with.
FIRST_MYSTERIES = {
    "standard": "the-salt-ledger",
    "quickshock": "the-glass-orchard",
    "one-2-one": "the-late-edition",
}


def bundled_mysteries() -> dict[str, Path]:
    return {path.stem: path for path in sorted((Path(__file__).parent / "cases").glob("*.md"))}
