"""Matching a new version of the notes to the one in play."""
