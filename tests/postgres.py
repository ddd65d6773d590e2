"""A real PostgreSQL on 127.0.0.1 for the tests, and a line to it that can be cut."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from sqlalchemy import make_url


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).resolve().parent for each in reversed(found) if each), None)


@contextmanager
def started():
    """Gives its URL. It is in a temporary folder, and touches no other server on the machine."""
    # It will not run as root.
    user, password = "nobody" if os.geteuid() == 0 else None, secrets.token_hex(12)
    with tempfile.TemporaryDirectory(prefix="coreclue-postgres-") as name, socket.socket() as free:
        folder = Path(name)
        (folder / "password").write_text(password)
        for path in (folder, folder / "password") if user else ():
            shutil.chown(path, user)

        def run(program, *arguments):
            command = [programs() / program, "-D", folder / "data", *arguments]
            done = subprocess.run(command, user=user, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode:
                raise RuntimeError(f"{program} failed: {done.stdout} {done.stderr}")

        run("initdb", "-U", "coreclue", "--pwfile=password", "-A", "md5", "-E", "UTF8", "--no-locale", "-N")
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
        free.close()
        run("pg_ctl", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''", "start")
        try:
            yield f"postgresql://coreclue:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-w", "-m", "immediate", "stop")


def ask(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def empty_database(url):
    name = f"test_{secrets.token_hex(6)}"
    ask(url, f"CREATE DATABASE {name}")
    return make_url(url).set(database=name).render_as_string(hide_password=False)


class Wire:
    """Stands between a server and its database, and passes everything on until it is told otherwise."""

    def __init__(self, url):
        target = make_url(url)
        self._target, self._listener = (target.host, target.port), socket.create_server(("127.0.0.1", 0))
        plain = {"sslmode": "disable", "gssencmode": "disable"}
        here = target.set(port=self._listener.getsockname()[1], query=plain)
        self.url, self._open = here.render_as_string(hide_password=False), []
        self.down = self.deaf = self.sprung = False
        self._trap = None
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.down = True
        for end in list(self._open):
            _hang_up(end)

    def cut_at_commit(self, after_it, stay_down):
        """At the next commit of a transaction that adds to a log: before it arrives, or before its answer does."""
        self._trap = after_it, stay_down

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.down:
                    near.close()
                    continue
                far, line = socket.create_connection(self._target), {}
                self._open += [near, far]
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=self._up, args=[near, far, line], daemon=True).start()
                threading.Thread(target=self._back, args=[near, far, line], daemon=True).start()

    def _up(self, near, far, line):
        with suppress(OSError):
            while data := near.recv(65536):
                line["adding"] = line.get("adding") or b'{"format":' in data
                if b"COMMIT" in data and line.pop("adding", False) and self._trap:
                    (line["committing"], self.down), self._trap = self._trap, None
                    self.sprung = True
                    if self.down:
                        _hang_up(*(end for end in self._open if end not in (near, far)))
                    if not line["committing"]:
                        break
                far.sendall(data)
        _hang_up(near, far)

    def _back(self, near, far, line):
        with suppress(OSError):
            while (data := far.recv(65536)) and not line.get("committing"):
                # "A" begins a notification.
                if not (self.deaf and data.startswith(b"A")):
                    near.sendall(data)
        _hang_up(near, far)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
