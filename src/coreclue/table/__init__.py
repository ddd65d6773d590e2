"""A running game: its log, undo, store, seats and views."""
