"""Documents and whole mysteries, given to Import."""

import io
import zipfile

import pytest

from coreclue.campaigns.imports import preview
from coreclue.content.mysteries import bundled_mysteries
from coreclue.model.errors import BadInput
from tests.exchange.bringing import fixture, read, sheets
from tests.hosting import coreclue

SALT_LEDGER = bundled_mysteries()["the-salt-ledger"]
SCENES = '## Quay\nScene Type: Introduction\n\n- **Law** (Core, "Vault"): A deed.\n\n## Vault\nScene Type: Conclusion\n'


@pytest.mark.parametrize(
    "content",
    [
        SALT_LEDGER.read_text("utf-8"),
        # A page break on a line of its own, between quotation marks, is a row with no width.
        f'{SCENES}\n"\f"\n',
        f"{SCENES}\n### Rat\nAbilities: Health 8/6",
        {"name": "Notes", "pages": [{"name": "Quay", "type": "text", "text": {"content": "<p>Fog.</p>"}}]},
    ],
    ids=["with a party", "with nobody", "with a faulty foe", "a journal"],
)
def test_a_whole_mystery_is_offered_as_one(content):
    shown = preview(read({"Pasted text": content}))
    assert (shown.mystery, "looks like a mystery" in shown.warnings[0]) == (True, True)


@pytest.mark.parametrize("file", ["blocks.md", "markdown-sheet.md", "actor.json", "title-row.csv"])
def test_characters_are_no_mystery(file):
    assert not read(fixture(file)).mystery


def test_the_command_says_how_to_play_a_mystery():
    done = coreclue("import", SALT_LEDGER)
    assert (done.returncode, b"looks like a mystery" in done.stdout, b"coreclue play" in done.stdout) == (
        0,
        True,
        True,
    )


def test_a_row_of_odd_spaces_is_an_empty_row():
    assert len(sheets(read({"party.csv": "\f\nName,Law\n\u2003\nAda,1"}))) == 1


def test_a_web_page_keeps_its_secret_sections_from_the_player():
    page = (
        '<html><body><h2>Ada Quill</h2><p>A nurse.</p><section class="secret"><p>A poisoner.</p></section>'
        "<p><b>Investigative:</b> Law 2<br><b>General:</b> Health 8</p></body></html>"
    )
    (ada,) = sheets(read({"ada.html": page}))
    assert (ada.name, ada.description, ada.ratings) == ("Ada Quill", "A nurse.", {"Law": 2, "Health": 8})
    assert "A poisoner." in ada.notes


def test_stat_blocks_are_read_from_a_pdf():
    typst = pytest.importorskip("typst")
    source = "= Eel-Wife\n*Abilities:* Athletics 9, Health 11 \\\n*Hit Threshold:* 5 \\\n*Weapon:* +1 (bite)"
    (foe,) = sheets(read({"marsh.pdf": typst.compile(source.encode())}))
    assert (foe.name, foe.ratings, foe.weapons) == ("Eel-Wife", {"Athletics": 9, "Health": 11}, {"bite": 1})


def test_stat_blocks_are_read_from_an_open_document_text():
    urn, content = "urn:oasis:names:tc:opendocument:xmlns", io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        packed.writestr(
            "content.xml",
            f'<o:document-content xmlns:o="{urn}:office:1.0" xmlns:t="{urn}:text:1.0"><o:body><o:text>'
            '<t:h t:outline-level="2">Bargee</t:h><t:p>Abilities: Athletics 6, Health 7</t:p>'
            "<t:p>Weapon: d+3 (club)</t:p></o:text></o:body></o:document-content>",
        )
    (foe,) = sheets(read({"canal.odt": content.getvalue()}))
    assert (foe.name, foe.ratings, foe.weapons) == ("Bargee", {"Athletics": 6, "Health": 7}, {"club": 3})


def test_a_damaged_document_is_called_by_its_own_name():
    with pytest.raises(BadInput, match=r"^marsh\.pdf "):
        read({"marsh.pdf": b"%PDF-1.7 and no more"})
