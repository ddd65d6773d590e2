"""Bundled rulesets and mysteries, and the one way that text files are read."""
