"""Frozen values: what a game is made of."""
