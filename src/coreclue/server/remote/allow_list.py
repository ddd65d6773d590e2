"""Which routes the tunnel's listener has: the players' and the wall's, and no others.

A route says who may call it by the key check that it calls, so that decides. One that calls `the_gm`, a check
that is not named here, or none at all, is left out.
"""

import inspect
from collections.abc import Callable, Iterator

from litestar import Router
from litestar.routes import ASGIRoute, HTTPRoute, WebSocketRoute

from coreclue.server import requests

# These need no key.
_PAGES = {"/", "/join/{table:str}", "/wall/{table:str}", "/static/{file_path:path}"}
_PLAYERS_CHECKS = {
    requests.admitted,
    requests.watching,
    requests.seated,
    requests.invited,
    requests.invited_or_seated,
    requests.with_the_link,
}


def _called_by(handler: Callable[..., object]) -> set[object]:
    """The functions that a handler names, itself or through helpers in its own module."""
    found: set[object] = set()
    unread: list[Callable[..., object]] = list(filter(inspect.isfunction, [inspect.unwrap(handler)]))
    while unread:
        function = unread.pop()
        for named in inspect.getclosurevars(function).globals.values():
            if inspect.isfunction(named) and named not in found:
                found.add(named)
                if named.__module__ == function.__module__:
                    unread.append(named)
    return found


def _is_for_players(handler: Callable[..., object]) -> bool:
    return not _called_by(handler).isdisjoint(_PLAYERS_CHECKS)


def _players_routes(router: Router) -> Iterator[HTTPRoute | WebSocketRoute | ASGIRoute]:
    for route in router.routes:
        if route.path in _PAGES or (
            isinstance(route, WebSocketRoute) and _is_for_players(route.route_handler.fn)
        ):
            yield route
        elif isinstance(route, HTTPRoute) and (
            handlers := [each for each in route.route_handlers if _is_for_players(each.fn)]
        ):
            yield HTTPRoute(path=route.path, route_handlers=handlers)


def players_only(router: Router) -> Router:
    """Removes every other route from the router, and returns it. Those that stay keep their middleware."""
    router.routes = list(_players_routes(router))
    return router
