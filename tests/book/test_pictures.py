"""Pictures: cleaned as they come in, served only to those who may see them, and kept in the archive."""

import io
import struct
import zipfile
import zlib

import pytest
from PIL import Image, PngImagePlugin

from coreclue.campaigns.archive import read_archive
from coreclue.content.rulesets import load_ruleset
from coreclue.documents import photos
from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of
from coreclue.mystery.load import load_mystery
from tests.book.playing import FIRST, photograph
from tests.hosting import coreclue


def opened(content):
    return Image.open(io.BytesIO(content))


def png_header(width, height):
    """A PNG that states a size and has no pixels, so that only a reader of headers can refuse it by size."""
    chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0), b"IDAT"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photograph_is_scaled_turned_upright_and_stripped(format):
    original = photograph((300, 200), turned=True, format=format)
    cleaned = photos.cleaned(original, longest=150)
    assert (b"Spycam" in original, b"Spycam" in cleaned) == (True, False)
    image = opened(cleaned).convert("RGB")
    assert (image.size, image.getpixel((90, 10))[0] > 200, image.getpixel((10, 10))[0] > 200) == (
        (100, 150),
        True,
        False,
    )


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (png_header(8000, 6300), "50 megapixels"),
        (png_header(60_000, 60_000), "50 megapixels"),
        (bytes(photos.MAX_BYTES + 1), "20 MB"),
        (b"<svg/>", "cannot be read"),
        (b"", "cannot be read"),
        (png_header(80, 80), "damaged"),
    ],
    ids=range(6),
)
def test_an_unusable_picture_is_refused_with_the_cause(content, said):
    with pytest.raises(BadInput, match=said):
        photos.cleaned(content)


def test_pictures_in_her_notes_are_cleaned_too_and_a_plain_one_is_left_alone(tmp_path):
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "Spycam")
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    Image.new("RGB", (9, 8)).save(tmp_path / "b.png", pnginfo=text)
    (tmp_path / "c.jpg").write_bytes(photograph(turned=True))
    (tmp_path / "d.png").write_bytes(png_header(8000, 6300))
    (tmp_path / "notes.md").write_text("## Mill\n\n![](a.png)\n\n![](b.png)\n\n![](c.jpg)\n\n![](d.png)")
    loaded = load_mystery(tmp_path, load_ruleset("standard"))
    plain, written, turned = loaded.images.values()
    assert plain == (tmp_path / "a.png").read_bytes()
    assert (b"Spycam" in written + turned, opened(turned).size) == (False, (40, 60))
    assert any("50 megapixels" in doubt.message for doubt in loaded.mystery.doubts)


def test_each_picture_is_served_only_to_those_who_may_see_it_and_is_in_the_archive(host, tmp_path):
    (tmp_path / "case.md").write_text(FIRST)
    host.start(tmp_path / "case.md")
    for name in ("Ada", "Ben"):
        host.do("add_character", name=name, abilities={"Law": 1})
    keys = {"Ada": host.sit("Ada"), "Ben": host.sit("Ben"), "wall": host.links["wall_key"], "gm": None}

    def send(path, colour, key=None):
        return host.ask(f"/screen/pictures/{path}", content=photograph(colour=colour), key=key).status_code

    def seen_by(colour):
        digest = digest_of(photos.cleaned(photograph(colour=colour)))
        return [name for name, key in keys.items() if host.ask(f"/handouts/{digest}", key=key).is_success]

    refused = ("portrait?who=Ben", "entry?id=Ezra Vane", "show")
    assert [send(path, "pink", keys["Ada"]) for path in refused] == [403] * 3
    assert send("portrait?who=Ada", "pink", keys["wall"]) in (401, 403)
    assert [
        send("portrait?who=Ada", "blue", keys["Ada"]),
        send("entry?id=Ezra Vane", "green"),
        send("show?to=Ben", "grey"),
    ] == [201] * 3
    assert [seen_by(colour) for colour in ("pink", "blue", "green", "grey")] == [
        [],
        list(keys),
        ["gm"],
        ["Ben", "gm"],
    ]
    host.do("reveal", entry="Ezra Vane", name_only=True, **{"as": "a voice"})
    host.do("reveal", entry="Ezra Vane", to="Ada")
    assert seen_by("green") == ["Ada", "gm"]
    host.do("conceal", entry="Ezra Vane")
    assert seen_by("green") == ["gm"]
    private = (
        "/screen/book",
        "/screen/book/entry?id=Ezra Vane",
        "/screen/book/search?words=a",
        "/screen/recap",
        "/screen/export/book",
    )
    assert {host.ask(path, key=keys["Ada"]).status_code for path in private} == {403}
    too_large = host.ask("/screen/pictures/show", content=bytes(photos.MAX_BYTES + 1))
    assert (too_large.status_code, "20 MB" in too_large.json()["message"]) == (400, True)

    archive = read_archive(host.ask("/screen/export/archive").content, "archive")
    assert {photos.cleaned(photograph(colour=each)) for each in ("blue", "green", "grey")} <= set(
        archive.attachments.values()
    )
    assert coreclue("export", "book", "--data", host.data, "-o", tmp_path / "book.zip").returncode == 0
    vault = zipfile.ZipFile(tmp_path / "book.zip")
    [picture] = [name for name in vault.namelist() if name.startswith("Pictures/")]
    assert f"![[{picture.partition('/')[2]}|" in vault.read("People/Ezra Vane.md").decode()
