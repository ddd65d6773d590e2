"""Coreclue runs GUMSHOE mysteries. The names here are public; every other module is internal."""

from coreclue.model.errors import BadInput
from coreclue.table.game import Game

__all__ = ["BadInput", "Game"]
