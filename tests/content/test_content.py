import codecs

import pytest

from coreclue import BadInput, Game
from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import load_ruleset
from coreclue.content.text import decode
from coreclue.mystery.check.report import check
from coreclue.mystery.load import load_mystery
from coreclue.rules.building import tally

TEXT = "Zoë’s café\nline two\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_alike_however_it_was_saved(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding), "notes") == TEXT


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), codecs.BOM_UTF16_LE + b"odd"]
)
def test_what_is_not_text_is_named(content):
    with pytest.raises(BadInput, match="notes is not text"):
        decode(content, "notes")


def test_a_ruleset_file_changes_only_what_it_names(tmp_path):
    path = tmp_path / "kind.toml"
    path.write_text(
        'extends = "standard"\n[switches]\ntest_unrated = true\n[catalogue]\nGossip = { kind = "investigative" }'
    )
    game = Game(path)
    game.do({"do": "add_character", "name": "Ada", "abilities": {"Gossip": 1}})
    assert game.do({"do": "test", "who": "Ada", "ability": "Driving"})["ok"]
    assert "never rolled" in game.do({"do": "test", "who": "Ada", "ability": "Gossip"})["message"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "standrd"', 'Did you mean "standard"'),
        ('extends = "mine.toml"', "extends itself"),
        ('extends = "standard"\n[switches]\ntest_unratd = true', "test_unratd"),
        ('extends = "standard"\n[roles]\ndodge = "Atletics"', 'Did you mean "Athletics"'),
        ("extends = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_ruleset_is_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadInput, match=message):
        load_ruleset(tmp_path / "mine.toml")


def test_the_first_mystery_is_sound_and_its_investigators_are_legal():
    ruleset = load_ruleset()
    mystery = load_mystery(bundled_mysteries()["the-salt-ledger"], ruleset).mystery
    party = [block.sheet for block in mystery.investigators]
    assert (len(mystery.scenes), len(party)) == (9, 5)
    assert [tally(ruleset, sheet, 5).faults for sheet in party] == [()] * 5
    assert [
        finding.message for finding in check(mystery, ruleset, party).findings if finding.severity != "advice"
    ] == []
    for absent in party:
        assert (
            check(mystery, ruleset, [sheet for sheet in party if sheet is not absent]).verdict == "solvable"
        )
