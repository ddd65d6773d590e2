"""The manual's examples run, and what it points to exists."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from coreclue.cli.main import app
from tests.docs.reference import PAGE, TABLE, command_table
from tests.hosting import coreclue

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def test_the_table_of_commands_is_todays():
    assert TABLE.search(PAGE.read_text(encoding="utf-8"))[0] == command_table()


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")])
def test_a_python_session_gives_what_it_shows(page):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    result = doctest.DocTestRunner().run(session)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_script_plays_with_no_refusal():
    [script] = blocks("interface.md", "jsonl")
    played = coreclue("run", "-", "--json", input=script.encode())
    replies = [json.loads(line) for line in played.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * len(script.splitlines())
    assert replies[-1]["rolls"][0]["total"] == 6


@pytest.mark.parametrize("page", PAGES)
def test_every_command_line_names_real_commands_and_options(page):
    lines = re.findall(r"(?:^|`)coreclue ([^`#\n|<>]*)", text(page), re.MULTILINE)
    for line in lines:
        command, words = get_command(app), shlex.split(re.sub(r"[\[\]\\]", " ", line))
        while hasattr(command, "commands") and words and not words[0].startswith("-"):
            command = command.commands[words.pop(0)]
        known = {"--help"} | {name for each in command.params for name in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= known, line


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text(page), flags=re.DOTALL)
    links = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [link for link in links if not (PAGES[page].parent / link).exists()] == []


def test_the_readme_lists_every_page_and_the_architecture_names_real_files():
    assert {page for page in PAGES if f"(docs/{page})" not in text("README.md")} == {"README.md"}
    named = re.findall(r"`([\w/.-]+(?:/|\.py|\.tsx?|\.toml))`", text("architecture.md"))
    assert len(named) > 20
    assert [
        name for name in named if not ((ROOT / name).exists() or (ROOT / "src/coreclue" / name).exists())
    ] == []
