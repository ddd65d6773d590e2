"""Stands in for cloudflared: a TLS proxy on 127.0.0.1, at a new port each time, that logs as cloudflared does.

Run as `stand_in.py FOLDER HOSTNAME ARGUMENTS…`. SIGUSR1 drops its connection, and SIGUSR2 brings it back.
"""

import asyncio
import json
import os
import signal
import ssl
import sys
from contextlib import suppress
from pathlib import Path

folder, hostname, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
url = arguments[arguments.index("--url") + 1]
assert url.startswith("http://127.0.0.1:")


def log(text, level="INF"):
    with suppress(OSError):  # as it must not end merely because nobody is reading
        print(f"2026-01-01T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def relay(reader, writer):
    (folder / "visited").touch()
    with suppress(OSError):
        answers, requests = await asyncio.open_connection("127.0.0.1", int(url.rpartition(":")[2]))
        await asyncio.gather(copy(reader, requests), copy(answers, writer))


def drop():
    log('Serve tunnel error error="connection with edge closed" connIndex=0', "ERR")
    log("Retrying connection in up to 1s connIndex=0")


def register():
    log("Registered tunnel connection connIndex=0 protocol=http2")


async def main():
    log("Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    if (folder / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "key.pem")
    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, drop)
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR2, register)
    settings = [name for name in os.environ if name.startswith("TUNNEL_")]
    with (folder / "runs").open("a") as runs:
        print(
            json.dumps({"pid": os.getpid(), "url": url, "arguments": arguments, "settings": settings}),
            file=runs,
        )
    log("|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    log(f"|  https://{hostname}:{server.sockets[0].getsockname()[1]}      |")
    register()
    await server.serve_forever()


asyncio.run(main())
