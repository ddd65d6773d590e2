"""The baseline for bench/hosting.py: it stores each command durably, and sends it to the table's sockets.

It has Coreclue's web server, database settings, group commit and pacing, and no keys, rules, views or limits.
"""

import itertools
import json
import sys
from collections import defaultdict
from pathlib import Path

from coreclue.server.commits import GroupCommit
from litestar import Litestar, Request, WebSocket, post, websocket
from litestar.exceptions import WebSocketDisconnect

from coreclue.server.addresses import listen
from coreclue.server.connections import line_of
from coreclue.server.running import run
from coreclue.store import schema
from coreclue.store.database import Database, insert_if_absent

place = sys.argv[1]
database = Database(place if "://" in place else Path(place))
sockets, seqs = defaultdict(list), defaultdict(itertools.count)


def write(rows):
    if not database.insert_at_once({schema.entries: rows}):
        with database.writing() as connection:
            insert_if_absent(connection, schema.entries, rows)
    return rows


commits = GroupCommit(write, database.tidy)


@post("/api/tables/{table:str}/commands", status_code=200)
async def command(request: Request) -> dict[str, bool]:
    table, body = request.path_params["table"], await request.body()
    await commits.give_way()
    await commits.store((table, next(seqs[table]), None, 0, body))
    for line in sockets[table]:
        line.say(body)
    await commits.keep_in_step()
    return {"ok": True}


@websocket("/api/tables/{table:str}/live")
async def live(socket: WebSocket) -> None:
    await socket.accept()
    watching = sockets[socket.path_params["table"]]
    watching.append(line := line_of(socket.scope))
    try:
        while True:
            await socket.receive_text()
            await socket.send_text("{}")
    except WebSocketDisconnect:
        watching.remove(line)


listener = listen("127.0.0.1", 0)
ready = json.dumps({"api": f"http://127.0.0.1:{listener.getsockname()[1]}/api"})
run(Litestar([command, live]), listener, lambda: print(ready, flush=True))
