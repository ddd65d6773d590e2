"""The map of a mystery's scenes."""
