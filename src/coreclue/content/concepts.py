"""Loads the concepts that the builder offers."""

import tomllib
from functools import cache
from importlib import resources

import msgspec

from coreclue.model.concepts import Concepts


@cache
def load_concepts() -> Concepts:
    text = resources.files("coreclue.content").joinpath("concepts.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), Concepts)
