import json

import pytest
import typer

from coreclue.cli.run import run
from tests.hosting import coreclue

SCRIPT = """{"do": "add_character", "name": "Zoë", "abilities": {"Athletics": 4}}

{"do": "test", "who": "zoë", "ability": "Athletics", "spend": 1}
"""


def replies(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_seed_gives_the_same_game_from_a_file_or_a_pipe_however_it_was_saved(tmp_path, encoding):
    saved = SCRIPT.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "script.jsonl").write_bytes(saved)
    filed = coreclue("run", tmp_path / "script.jsonl", "--seed", 5, "--json")
    assert (filed.returncode, replies(filed)[1]["characters"]["Zoë"]["pools"]) == (0, {"Athletics": 3})
    assert coreclue("run", "-", "--seed", 5, "--json", input=saved).stdout == filed.stdout


def test_it_goes_on_after_a_refusal_and_exits_with_1():
    done = coreclue("run", "-", "--json", input=("not json\n" + SCRIPT).encode())
    assert (done.returncode, [reply["ok"] for reply in replies(done)]) == (1, [False, True, True])


def test_without_json_it_tells_the_story_and_names_the_line_of_a_refusal():
    script = SCRIPT.replace("Zoë", "Zoë\\u001b[2J") + "\n"
    done = coreclue("run", "-", input=script.encode())
    assert b"joins the case." in done.stdout
    assert done.stderr.startswith(b"input:3: Nobody here is called")
    assert b"\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.jsonl"], b"no file called missing.jsonl"),
        (["-", "--ruleset", "standrd"], b'Did you mean "standard"?'),
    ],
)
def test_unusable_input_exits_with_2(arguments, message):
    done = coreclue("run", *arguments, "--json", input=b"")
    assert (done.returncode, done.stdout) == (2, b"")
    assert message in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "// Zoë\n{“do”: “adjust”, “who”:\xa0“Zoë”, “ability”: “Health”, “by”: −3}",
        '[\n  {"do": "adjust", "who": "Zoë",\n   "ability": "Health", "by": -3}\n]',
    ],
)
def test_a_script_may_be_typeset_commented_or_an_array(tmp_path, capsys, text):
    (tmp_path / "script.json").write_text(text, encoding="utf-8")
    with pytest.raises(typer.Exit):
        run(str(tmp_path / "script.json"))
    assert 'script.json:2: Nobody here is called "Zoë"' in capsys.readouterr().err
