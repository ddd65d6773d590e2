"""The table of commands in docs/interface.md. `python -m tests.docs.reference` rewrites it."""

import re
from pathlib import Path

import msgspec

from coreclue.model.commands import COMMANDS

PAGE = Path(__file__).parents[2] / "docs" / "interface.md"
TABLE = re.compile(r"^\| `do` \|.*?\n(?=\n)", re.DOTALL | re.MULTILINE)


def command_table():
    rows = ["| `do` | What it does | Fields (? is optional) |", "|---|---|---|"]
    for do, command in sorted(COMMANDS.items()):
        fields = [
            f"`{field.encode_name}`{'' if field.required else '?'}"
            for field in msgspec.structs.fields(command)
            if field.name not in ("id", "force", "dice", "ask")
        ]
        game = f" ({command.game_needed})" if command.game_needed else ""
        rows.append(f"| `{do}`{' ●' * command.players} | {command.__doc__}{game} | {', '.join(fields)} |")
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    PAGE.write_text(TABLE.sub(command_table(), PAGE.read_text(encoding="utf-8")), encoding="utf-8")
