"""Coreclue runs GUMSHOE mysteries."""
