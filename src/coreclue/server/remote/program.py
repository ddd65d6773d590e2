"""Finds `cloudflared`, or fetches its makers' latest release and checks it against the published digest."""

import hashlib
import io
import os
import platform
import shutil
import sys
import tarfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

import anyio
import msgspec

from coreclue.model.errors import BadInput

if TYPE_CHECKING:
    import httpx

LATEST_RELEASE = "https://api.github.com/repos/cloudflare/cloudflared/releases/latest"
# Names a mirror that answers in the same form.
MIRROR = "CORECLUE_CLOUDFLARED_RELEASE"

_NAME = "cloudflared.exe" if sys.platform == "win32" else "cloudflared"
# Cloudflare supports a release for a year.
_LASTS = 365 * 24 * 3600
_MOST_BYTES = 200_000_000
_ASSETS = {
    ("Windows", "amd64"): "cloudflared-windows-amd64.exe",
    # Windows on ARM has no build of its own, and runs this one.
    ("Windows", "arm64"): "cloudflared-windows-amd64.exe",
    ("Windows", "x86"): "cloudflared-windows-386.exe",
    ("Darwin", "x86_64"): "cloudflared-darwin-amd64.tgz",
    ("Darwin", "arm64"): "cloudflared-darwin-arm64.tgz",
    ("Linux", "x86_64"): "cloudflared-linux-amd64",
    ("Linux", "aarch64"): "cloudflared-linux-arm64",
    ("Linux", "armv7l"): "cloudflared-linux-arm",
    ("Linux", "i686"): "cloudflared-linux-386",
}


class _Asset(msgspec.Struct):
    name: str
    browser_download_url: str
    # "sha256:…" of the file as it is downloaded. The release's notes list a Mac's program unpacked, or nothing.
    digest: str | None = None


class _Release(msgspec.Struct):
    assets: list[_Asset]


def find(folder: Path) -> Path | None:
    """The one on PATH, or else the one fetched into `folder`."""
    if found := shutil.which("cloudflared"):
        return Path(found).absolute()
    fetched = folder / _NAME
    return fetched if fetched.is_file() and time.time() - fetched.stat().st_mtime < _LASTS else None


async def fetch(folder: Path) -> Path:
    """Downloads it into `folder`. Nothing is written or unpacked until the digest has matched."""
    import httpx

    name = _ASSETS.get((platform.system(), platform.machine().lower()))
    if name is None:
        raise BadInput("Cloudflare has no download for this kind of computer. Put a cloudflared on PATH.")
    try:
        async with httpx.AsyncClient(
            follow_redirects=True, timeout=30, event_hooks={"request": [_only_https]}
        ) as client:
            listing = await _download(client, os.environ.get(MIRROR) or LATEST_RELEASE)
            assets = msgspec.json.decode(listing, type=_Release).assets
            asset = next((each for each in assets if each.name == name), None)
            if asset is None or not asset.digest:
                raise BadInput(f"The latest release has no {name} with a digest to check. Try another day.")
            content = await _download(client, asset.browser_download_url)
        return await anyio.to_thread.run_sync(_install, asset, content, folder)
    except httpx.HTTPStatusError as error:
        raise BadInput(f"The download was refused ({error.response.status_code}). Try again later.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        why = str(error) or "no answer"
        raise BadInput(f"The download failed ({why}). Check the internet, and try again.") from None
    except (msgspec.DecodeError, tarfile.TarError):
        raise BadInput("The download is not a release of cloudflared. Try again later.") from None
    except OSError as error:
        raise BadInput(f"cloudflared cannot be saved in {folder}: {error.strerror}.") from None


async def _only_https(request: "httpx.Request") -> None:
    """Called before each request, a redirected one too."""
    if request.url.scheme != "https":
        raise BadInput("The download was not offered over HTTPS, so it was not made.")


async def _download(client: "httpx.AsyncClient", url: str) -> bytes:
    content = bytearray()
    async with client.stream("GET", url) as response:
        async for chunk in response.raise_for_status().aiter_bytes():
            content += chunk
            if len(content) > _MOST_BYTES:
                raise BadInput("The download is far too large to be cloudflared, so it was stopped.")
    return bytes(content)


def _install(asset: _Asset, content: bytes, folder: Path) -> Path:
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != asset.digest:
        raise BadInput("The download does not match its published digest, so it was thrown away. Try again.")
    if asset.name.endswith(".tgz"):
        content = _unpacked(content)
    folder.mkdir(exist_ok=True)
    partial = folder / "download"
    partial.write_bytes(content)
    partial.chmod(0o700)
    return partial.replace(folder / _NAME)


def _unpacked(archive: bytes) -> bytes:
    with tarfile.open(fileobj=io.BytesIO(archive)) as packed:
        for member in packed:
            if Path(member.name).name == "cloudflared" and member.isfile():
                program = packed.extractfile(member)
                assert program
                return program.read()
    raise tarfile.ReadError
