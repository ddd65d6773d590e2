"""Stands between a browser and the table, as a network does. It counts what the table sends."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit


class Relay(ThreadingTCPServer):
    daemon_threads, block_on_close = True, False

    def __init__(self, url):
        """To the table, it is another device. With `sockets` off it drops every request for a WebSocket."""
        super().__init__(("127.0.0.1", 0), _Connection)
        self.table_port, self.sockets, self.sent = urlsplit(url).port, True, []
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def to(self, url):
        return url.replace(f":{self.table_port}/", f":{self.server_address[1]}/")


class _Connection(BaseRequestHandler):
    def handle(self):
        table_at = ("127.0.0.1", self.server.table_port)
        with suppress(OSError), socket.create_connection(table_at, source_address=("127.0.0.2", 0)) as table:
            Thread(target=self.pass_back, args=[table], daemon=True).start()
            while data := self.request.recv(65536):
                if b"upgrade: websocket" in data.lower() and not self.server.sockets:
                    break
                table.sendall(data)
            table.shutdown(socket.SHUT_RDWR)

    def pass_back(self, table):
        with suppress(OSError):
            while data := table.recv(65536):
                self.server.sent.append(len(data))
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
