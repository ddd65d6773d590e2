"""Fetching cloudflared, from a mock of its releases."""

import asyncio
import io
import os
import tarfile

import pytest

from coreclue.model.errors import BadInput
from coreclue.server.remote import program

PROGRAM = b"#!/bin/sh\necho stand-in\n"


def packed(name):
    archive, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(PROGRAM)
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        tar.addfile(member, io.BytesIO(PROGRAM))
    return archive.getvalue()


def pretend(monkeypatch, system, machine):
    monkeypatch.setattr(program.platform, "system", lambda: system)
    monkeypatch.setattr(program.platform, "machine", lambda: machine)


@pytest.mark.parametrize(
    ("system", "machine", "name"),
    [
        ("Linux", "x86_64", "cloudflared-linux-amd64"),
        ("Windows", "AMD64", "cloudflared-windows-amd64.exe"),
        ("Darwin", "arm64", "cloudflared-darwin-arm64.tgz"),
    ],
)
def test_each_system_gets_its_own_build(tunnel, tmp_path, monkeypatch, system, machine, name):
    pretend(monkeypatch, system, machine)
    tunnel.releases.publish(packed("cloudflared") if system == "Darwin" else PROGRAM, [name])
    fetched = asyncio.run(program.fetch(tmp_path / "kept"))
    assert (fetched.read_bytes(), os.access(fetched, os.X_OK)) == (PROGRAM, True)
    assert program.find(tmp_path / "kept") == fetched
    os.utime(fetched, (0, 0))
    assert program.find(tmp_path / "kept") is None


def test_the_one_on_the_path_comes_first(tunnel, tmp_path):
    (tmp_path / "cloudflared").touch()
    installed = tunnel.install()
    assert program.find(tmp_path) == installed


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda mock: mock.pages.update({"/content": PROGRAM + b"more"}), "does not match"),
        (lambda mock: mock.publish(PROGRAM, digest=None), "digest to check"),
        (lambda mock: mock.publish(PROGRAM, ["another"]), "has no cloudflared-"),
        (lambda mock: mock.pages.update({"/download": mock.origin.replace("https", "http")}), "HTTPS"),
        (lambda mock: mock.pages.update({"/latest": b"<html>Sign in to the Wi-Fi"}), "not a release"),
        (lambda mock: mock.publish(packed("something-else")), "not a release"),
        (lambda mock: mock.pages.pop("/content"), "404"),
    ],
)
def test_a_bad_download_is_named_and_leaves_nothing(tunnel, tmp_path, monkeypatch, spoil, said):
    pretend(monkeypatch, "Darwin", "arm64")
    tunnel.releases.publish(packed("cloudflared"))
    spoil(tunnel.releases)
    with pytest.raises(BadInput, match=said):
        asyncio.run(program.fetch(tmp_path / "kept"))
    assert not (tmp_path / "kept").exists()


def test_a_certificate_that_nobody_vouches_for_is_refused(tunnel, tmp_path, monkeypatch):
    tunnel.releases.publish(PROGRAM)
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(BadInput, match="CERTIFICATE_VERIFY_FAILED"):
        asyncio.run(program.fetch(tmp_path / "kept"))
    assert tunnel.releases.asked == []


def test_other_tests_find_only_a_program_that_refuses_and_no_release(tmp_path):
    assert program.find(tmp_path).parent.name == "refusing"
    assert os.environ[program.MIRROR] == "nowhere:"
