"""Reuse by identity. Values are frozen, so a pure function given the very same ones gives the same result."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Enough for every character at a few hundred tables.
CHARACTERS = 4096
# And for each of their investigators with each kind of clue.
FINDERS = 32_768


class _ByIdentity(tuple[int, ...]):
    """The ids of some arguments. It holds the arguments too, so that no other object can take their ids."""

    arguments: tuple[Any, ...]


def reused(most: int) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Remembers a pure function's latest `most` results, for positional arguments. Callers must not change one."""

    def decorate(compute: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        by_position: Callable[..., Result] = compute
        remembered = lru_cache(most)(lambda key: by_position(*key.arguments))

        @wraps(compute)
        def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            if named:
                return compute(*arguments, **named)
            key = _ByIdentity(map(id, arguments))
            key.arguments = arguments
            return remembered(key)

        return call

    return decorate
