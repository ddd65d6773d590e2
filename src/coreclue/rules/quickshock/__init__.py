"""QuickShock: hazards and one-roll fights."""
