"""A stand-in for Discord's webhooks, on 127.0.0.1."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "a-secret_token"


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_json = self.headers["Content-Type"] == "application/json"
        mock.heard.append(
            {"path": self.path, "headers": self.headers, "body": json.loads(body) if is_json else body}
        )
        mock.may_answer.wait(10)
        status, headers, reply = mock.answers.pop(0) if mock.answers else (200, {}, "{}")
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(reply)}).items():
            self.send_header(name, str(value))
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(reply.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def mock_discord():
    """`answers` are given in turn, each a status, headers and a body. After those, it takes every message."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as mock:
        mock.heard, mock.answers, mock.may_answer = [], [], threading.Event()
        mock.address = f"http://127.0.0.1:{mock.server_port}/api/webhooks/123/{TOKEN}"
        mock.may_answer.set()
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield mock
        finally:
            mock.may_answer.set()
            mock.shutdown()
