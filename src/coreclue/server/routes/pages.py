"""The pages and their files. They hold nothing of any game, so they need no key."""

import mimetypes
import re
import secrets
from pathlib import Path

from litestar import Response, get
from litestar.datastructures import CacheControlHeader
from litestar.static_files import create_static_files_router
from litestar.types import Message, Scope

from coreclue.server.remote.gate import gate_of
from coreclue.server.requests import Asked

STATIC = Path(__file__).parent.with_name("static")


def page(request: Asked, name: str) -> Response[bytes]:
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    host, open_tables = request.headers.get("host", ""), request.app.state.get("open_tables")
    public = open_tables and open_tables.address.public
    sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host) else ""
    sockets += f" ws{public.removeprefix('http')}" if public else ""
    # The editor writes a stylesheet of its own, and reads this from the page's.
    nonce = secrets.token_urlsafe(16)
    policy = (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; font-src 'self'; "
        f"img-src 'self' blob: data:; connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    html = (
        (STATIC / name)
        .read_bytes()
        .replace(b'rel="stylesheet"', f'rel="stylesheet" nonce="{nonce}"'.encode())
    )
    if gate_of(request):
        html = html.replace(b"<html", b"<html data-remote")
    return Response(html, media_type="text/html", headers={"Content-Security-Policy": policy})


@get("/gm/{table:str}", include_in_schema=False)
async def gm_page(request: Asked) -> Response[bytes]:
    return page(request, "gm.html")


@get(["/", "/join/{table:str}"], include_in_schema=False)
async def phone_page(request: Asked) -> Response[bytes]:
    return page(request, "phone.html")


@get("/wall/{table:str}", include_in_schema=False)
async def wall_page(request: Asked) -> Response[bytes]:
    return page(request, "wall.html")


@get("/host", include_in_schema=False)
async def host_page(request: Asked) -> Response[bytes]:
    return page(request, "host.html")


_ALWAYS = [(b"referrer-policy", b"no-referrer"), (b"x-content-type-options", b"nosniff")]
_UNLESS_SET = {
    b"content-security-policy": b"default-src 'none'; frame-ancestors 'none'",
    b"cache-control": b"no-store",
}


async def add_headers(message: Message, _: Scope) -> None:
    if message["type"] == "http.response.start":
        given, unset = list(message["headers"]), _UNLESS_SET.copy()
        for name, _value in given:
            unset.pop(name.lower(), None)
        message["headers"] = [*given, *_ALWAYS, *unset.items()]


# The system's own list may be wrong: on Windows, other programs map .js to text/plain, which browsers refuse to run.
for ending, kind in {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}.items():
    mimetypes.add_type(kind, ending)

# Each file's name carries a hash of its content.
assets = create_static_files_router(
    "/static", [STATIC], cache_control=CacheControlHeader(max_age=31_536_000, immutable=True)
)

ROUTES = [gm_page, phone_page, wall_page, host_page]
