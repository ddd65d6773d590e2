"""QuickShock’s one-roll fights."""
