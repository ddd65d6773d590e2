"""A stand-in for cloudflared and a mock of its releases, both on 127.0.0.1. No test can reach the real ones."""

import datetime
import hashlib
import ipaddress
import json
import os
import shlex
import ssl
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from coreclue.server.remote import program

HERE = Path(__file__).parent


def forbid_real_tunnels():
    """For this process and all that it starts. A release that is not at an HTTPS address is never asked for."""
    os.environ["PATH"] = f"{HERE / 'refusing'}{os.pathsep}{os.environ['PATH']}"
    os.environ[program.MIRROR] = "nowhere:"


def _write_certificate(folder):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=stand-in"), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (folder / "certificate.pem").write_bytes(certificate)
    (folder / "key.pem").write_bytes(secret + certificate)


class Releases(ThreadingHTTPServer):
    """Answers as GitHub does: a listing, and downloads that are redirected. A text in `pages` is a redirect."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Page)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "key.pem")
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.origin, self.pages, self.asked = f"https://127.0.0.1:{self.server_port}", {}, []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def publish(self, content, names=None, **changed):
        digest = f"sha256:{hashlib.sha256(content).hexdigest()}"
        asset = {"browser_download_url": f"{self.origin}/download", "digest": digest} | changed
        assets = [asset | {"name": name} for name in names or program._ASSETS.values()]
        self.pages = {"/latest": json.dumps({"assets": assets}).encode()}
        self.pages |= {"/download": f"{self.origin}/content", "/content": content}


class _Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path)
        content = page if isinstance(page, bytes) else b""
        self.send_response(404 if page is None else 302 if isinstance(page, str) else 200)
        if isinstance(page, str):
            self.send_header("Location", page)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Tunnel:
    def __init__(self, folder):
        self.folder = folder
        (folder / "bin").mkdir(parents=True)
        _write_certificate(folder)
        self.releases = Releases(folder)

    def script(self, hostname="127.0.0.1"):
        command = shlex.join(
            [sys.executable, "-I", "-S", str(HERE / "stand_in.py"), str(self.folder), hostname]
        )
        return f'#!/bin/sh\nexec {command} "$@"\n'.encode()

    def install(self, hostname="127.0.0.1"):
        path = self.folder / "bin" / "cloudflared"
        path.write_bytes(self.script(hostname))
        path.chmod(0o700)
        return path

    def runs(self):
        runs = self.folder / "runs"
        return [json.loads(line) for line in runs.read_text().splitlines()] if runs.exists() else []

    def signal(self, number):
        os.kill(self.runs()[-1]["pid"], number)


@pytest.fixture
def tunnel(tmp_path, monkeypatch):
    """PATH holds nothing until the stand-in is installed, and the releases are the mock's."""
    tunnel = Tunnel(tmp_path / "tunnel")
    monkeypatch.setenv("PATH", str(tunnel.folder / "bin"))
    monkeypatch.setenv(program.MIRROR, f"{tunnel.releases.origin}/latest")
    monkeypatch.setenv("SSL_CERT_FILE", str(tunnel.folder / "certificate.pem"))
    monkeypatch.setenv("no_proxy", "*")
    yield tunnel
    tunnel.releases.shutdown()
    tunnel.releases.server_close()
