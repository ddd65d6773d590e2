"""What is played in bench/hosting.py, and the six screens of a table that play it."""

import asyncio
import json
import secrets
import time
from urllib.parse import urlsplit

from websockets.asyncio.client import connect

MYSTERY = "the-salt-ledger"
# Each, with an investigative ability of theirs.
PARTY = {
    "Imogen Vale": "Pathology",
    "Tomasz Reyl": "Cop Talk",
    "Noor Haddad": "Law",
    "Wren Okafor": "Geology",
    "Alasdair Finch": "Reassurance",
}
GM, FIRST, FOE = None, next(iter(PARTY)), "Mine Guard"
BLOW = {"do": "attack", "ability": "Scuffling", "weapon": "fist", "spend": 1}
OPENING = [
    (GM, {"do": "enter_scene", "scene": "The Mortuary"}),
    (GM, {"do": "add_foe", "name": FOE, "abilities": {"Health": 40, "Scuffling": 8}, "hit_threshold": 3}),
    (GM, BLOW | {"who": FOE, "target": FIRST}),
    (GM, {"do": "refresh", "who": FIRST, "abilities": ["Health"]}),
    (FIRST, {"do": "write_note", "who": FIRST, "text": "Why salt?"}),
]
# With the party and the guard, 15 characters; and 60 items on the case board.
CROWDING = [
    (GM, {"do": "add_foe", "name": "Miner", "abilities": {"Health": 6, "Scuffling": 5}, "count": 9}),
    *((GM, {"do": "edit_character", "who": f"Miner {n}", "hidden": False}) for n in range(1, 10)),
    *(
        (GM, {"do": "share", "text": f"Exhibit {n}. " + "Salt in the ledger's binding. " * 5})
        for n in range(60)
    ),
]


def turn(who):
    """Seats and their commands. Each is accepted whatever the dice, and changes all six screens."""
    yield GM, {"do": "test", "who": who, "ability": "Athletics", "difficulty": 4}
    yield who, {"do": "answer", "who": who, "spend": 1}
    yield who, {"do": "spend", "who": who, "ability": PARTY[who], "points": 1}
    yield who, BLOW | {"who": who, "target": FOE}
    yield GM, BLOW | {"who": FOE, "target": who}
    yield GM, {"do": "stability_test", "who": who, "loss": 2, "spend": 1}
    spent = ["Athletics", "Scuffling", "Health", "Stability", PARTY[who]]
    yield GM, {"do": "refresh", "who": [who, FOE], "abilities": spent}


def play():
    """The whole table's seats and commands, without end."""
    while True:
        for who in PARTY:
            yield from turn(who)
        yield (
            FIRST,
            {
                "do": "write_note",
                "who": FIRST,
                "note": "note-all-1",
                "text": f"Theory {secrets.token_hex(4)}",
            },
        )
        yield GM, {"do": "give_clue", "who": FIRST, "clue": "brine"}
        yield GM, {"do": "undo"}
        yield GM, {"do": "pass_time", "minutes": 5}


ROUND = 1 + next(at for at, (_, command) in enumerate(play()) if command["do"] == "pass_time")


class Line:
    """HTTP, as cheaply as it can be spoken, so that the server is what is measured."""

    def __init__(self, api):
        self.url, self._streams, self._used = urlsplit(api), None, 0.0

    async def post(self, path, body, key):
        # The server hangs up on a quiet connection after five seconds.
        if time.monotonic() - self._used > 3:
            self.close()
            self._streams = await asyncio.open_connection(self.url.hostname, self.url.port)
        (reader, writer), content = self._streams, json.dumps(body).encode()
        writer.write(
            f"POST {self.url.path}{path} HTTP/1.1\r\nHost: {self.url.netloc}\r\nAuthorization: Bearer {key}\r\n"
            f"Content-Length: {len(content)}\r\n\r\n".encode()
            + content
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{body} was refused: {answer[:300]}")
        self._used = time.monotonic()
        return answer

    def close(self):
        if self._streams:
            self._streams[1].close()


class Screens:
    """A GM and five players."""

    def __init__(self, api, keys):
        self.api, self.keys, self.line = api, keys, Line(api)
        self.sockets, self.phone_updates = {}, []
        self._play = play()

    async def connect(self):
        for seat, key in self.keys.items():
            socket = await connect(
                f"ws{self.api.removeprefix('http')}/live", proxy=None, max_size=None, ping_interval=None
            )
            await socket.send(json.dumps({"key": key}))
            await socket.recv()
            self.sockets[seat] = socket

    async def settle(self):
        """Reads past the GM's news of who has connected."""
        await self.sockets[GM].send("{}")
        while await self.sockets[GM].recv() != "{}":
            pass

    async def tap(self):
        """Plays the next command, and returns once it is answered and on all six screens."""
        seat, command = next(self._play)
        async with asyncio.timeout(30):
            await self.line.post("/commands", command | {"id": secrets.token_hex(8)}, self.keys[seat])
            for seat, socket in self.sockets.items():
                update = await socket.recv(decode=False)
                if seat is not GM:
                    self.phone_updates.append(len(update))

    async def close(self):
        self.line.close()
        await asyncio.gather(*(socket.close() for socket in self.sockets.values()))
