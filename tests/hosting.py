"""The real program in a process of its own, on 127.0.0.1."""

import json
import subprocess
import sys

import httpx

COMMAND = [sys.executable, "-m", "coreclue"]


def coreclue(*arguments, input=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=input, capture_output=True, timeout=60, check=False
    )


class Host:
    def __init__(self, data):
        self.data, self.process, self.links = data, None, None
        self.errors = data.with_name(f"{data.name}-errors.txt")
        self.http = httpx.Client(trust_env=False, timeout=20, verify=False)

    def start(self, *arguments):
        """The first start takes any free port; later ones leave the table to remember it."""
        port = [] if self.links else ["--port", "0"]
        options = ["--data", self.data, "--host", "127.0.0.1", "--no-browser", "--json", *port]
        self.process = self.launch(["play", *map(str, [*arguments, *options])])
        line = self.process.stdout.readline()
        assert line, self.errors.read_text()
        self.links = json.loads(line)
        return self

    def launch(self, arguments):
        with self.errors.open("ab") as errors:
            return subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=errors)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.http.close()
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.communicate(timeout=20)
        assert not self.errors.exists() or "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def ask(self, path, body=None, key=None, **options):
        headers = {"Authorization": f"Bearer {key or self.links['gm_key']}"}
        method = "GET" if body is None and "content" not in options else "POST"
        return self.http.request(method, self.links["api"] + path, json=body, headers=headers, **options)

    def do(self, do, key=None, **fields):
        reply = self.ask("/commands", {"do": do} | fields, key).json()
        assert reply["ok"], reply
        return reply

    def view(self, key=None):
        return self.ask("/view", key=key).raise_for_status().json()

    def sit(self, name):
        return (
            self.ask("/seats", {"character": name}, self.links["join_key"]).raise_for_status().json()["key"]
        )
