import tomllib

import pytest

from coreclue.content.rulesets import load_ruleset
from coreclue.content.text import decode, plain_syntax
from coreclue.model.errors import BadInput
from tests.exchange.bringing import IMPORTS, read, sheets


def test_a_ruleset_may_have_been_through_a_word_processor(tmp_path):
    text = "```toml\nextends =\xa0“standard”\n[weapons]\n# Bo’s\npin = { damage = –2, harm = „blade“ }\n```\n"
    (tmp_path / "game.toml").write_text(text, encoding="cp1252")
    pin = load_ruleset(str(tmp_path / "game.toml")).weapons["pin"]
    assert (pin.damage, pin.harm) == (-2, "blade")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_what_is_inside_a_string_is_left_as_it_was_typed(quote):
    words = "“Run”,\xa0at −1 # or not"
    assert tomllib.loads(plain_syntax(f"a = {quote}{words}{quote} # it's\nb = −1")) == {"a": words, "b": -1}


def test_an_actor_pasted_from_a_chat_is_the_same_actor():
    actor = (IMPORTS / "actor.json").read_text(encoding="utf-8")
    assert sheets(read({"Pasted text": f"```json\n{actor}\n```"})) == sheets(read({"actor.json": actor}))


@pytest.mark.parametrize("content", ["Zoë\nJosé\n".encode() + b"caf\xe9", b"a long line\nanother\nthird\0"])
def test_text_that_would_be_garbled_is_refused_by_line(content):
    with pytest.raises(BadInput, match=r"notes is not text .*line 3"):
        decode(content, "notes")


def test_windows_1252_that_is_partly_valid_as_utf_8_is_still_windows_1252():
    assert decode("“CAFÉ”".encode("cp1252"), "notes") == "“CAFÉ”"
