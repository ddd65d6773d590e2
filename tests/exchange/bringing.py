"""Short ways to import, and files made in memory."""

import io
import json
import zipfile

from coreclue.content.rulesets import load_ruleset
from coreclue.exchange.reading import read_files
from tests.sitting import FIXTURES

IMPORTS = FIXTURES / "imports"


def read(files, ruleset="standard"):
    """A file is given as bytes, as text, or as a value to save as JSON."""
    rules = load_ruleset(ruleset) if isinstance(ruleset, str) else ruleset
    return read_files({name: saved(content) for name, content in files.items()}, rules)


def saved(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content)).encode()


def fixture(name):
    return {name: (IMPORTS / name).read_bytes()}


def sheets(result):
    return [each.sheet for each in result.characters]


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return out.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def ods(rows):
    """`rows` is the XML of one sheet's rows."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="Party">{rows}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>",
        }
    )


def ods_row(*cells, repeats=1):
    written = "".join(
        f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
        if isinstance(cell, int)
        else f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
        for cell in cells
    )
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeats}">{written}{padding}</table:table-row>'
