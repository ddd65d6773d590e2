"""One running game: commands, undo and log lines."""
