import json

import pytest
import typer
from typer.testing import CliRunner

from coreclue.cli import workbench
from coreclue.content.mysteries import bundled_mysteries
from coreclue.content.rulesets import load_ruleset
from coreclue.model.errors import BadInput
from tests.mystery.notes import FIXTURES

LOCK_KEEPER = FIXTURES / "lock-keeper.md"


def run(*arguments):
    app = typer.Typer()
    for name, command in (("check", workbench.check), ("map", workbench.map_), ("new", workbench.new)):
        app.command(name)(command)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_check_prints_the_public_json():
    result = run("check", LOCK_KEEPER, "--party", FIXTURES / "party.csv", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["verdict"]) == (0, "solvable")
    scene = {"title": "The Cottage", "type": "core", "line": 16, "leads_to": ["The Sluice"]}
    clue = {"scene": "The Towpath", "abilities": ["Pathology"], "core": False, "cost": 1, "line": 14}
    finding = {"code": "single-holder", "severity": "warning", "file": "lock-keeper.md", "line": 12}
    for key, index, expected in (("scenes", 1, scene), ("clues", 2, clue), ("findings", 0, finding)):
        assert {name: report[key][index][name] for name in expected} == expected


def test_a_checker_error_is_exit_status_1_and_rosters_add_up(tmp_path):
    (tmp_path / "ada.csv").write_text("Ability,Ada\nResearch,1\nHealth,8")
    (tmp_path / "bo.csv").write_text("Ability,Bo\nEvidence Collection,1\nHealth,8")
    alone = run("check", LOCK_KEEPER, "--party", tmp_path / "ada.csv")
    assert (alone.exit_code, "lock-keeper.md:12: error: " in alone.stdout) == (1, True)
    assert (
        run("check", LOCK_KEEPER, "--party", tmp_path / "ada.csv", "--party", tmp_path / "bo.csv").exit_code
        == 0
    )


def test_her_words_stay_text_in_the_report(tmp_path):
    (tmp_path / "notes.md").write_text("# [red]Case[/red] :smile: \x1b[2J\n## [/x]\n" + "Text. " * 20)
    (tmp_path / "party.csv").write_text("Ability,[/b]Ada\nLaw,1\nHealth,8")
    printed = run("check", tmp_path / "notes.md", "--party", tmp_path / "party.csv").stdout
    assert "[red]Case[/red] :smile:" in printed and "[/b]Ada" in printed
    assert "\x1b" not in printed


def test_map_prints_svg_unless_the_option_or_the_files_name_says_mermaid(tmp_path):
    assert run("map", LOCK_KEEPER).stdout.startswith("<svg")
    assert run("map", LOCK_KEEPER, "--output", tmp_path / "map.mmd").stdout == ""
    assert (tmp_path / "map.mmd").read_text() == run("map", LOCK_KEEPER, "--format", "mermaid").stdout
    with pytest.raises(BadInput, match="Cannot tell the format"):
        run("map", LOCK_KEEPER, "--output", tmp_path / "map.png")


def test_map_never_writes_over_the_notes(tmp_path):
    (notes := tmp_path / "notes.md").write_text("## Mill")
    with pytest.raises(BadInput, match="made from"):
        run("map", tmp_path, "--format", "mermaid", "--output", notes)


def test_a_new_mystery_checks_clean_and_is_never_overwritten(tmp_path):
    run("new", tmp_path / "case")
    report = json.loads(run("check", tmp_path / "case.md", "--json").stdout)
    assert (report["verdict"], report["findings"], len(report["scenes"])) == ("solvable", [], 4)
    with pytest.raises(BadInput, match="already exists"):
        run("new", tmp_path / "case.md")


def test_a_new_ruleset_loads(tmp_path):
    run("new", tmp_path / "game.toml")
    assert load_ruleset(tmp_path / "game.toml").ability("Legends").investigative


def test_check_and_map_use_the_ruleset_that_the_notes_name_unless_told_another():
    notes = bundled_mysteries()["the-late-edition"]
    assert "6 Challenges, 2 Sources, 3 reactions" in run("check", notes).stdout
    assert json.loads(run("check", notes, "--json").stdout)["challenges"][0]["advance"] == 8
    assert "Challenges" not in run("check", notes, "--ruleset", "standard").stdout
    assert "Sources" not in run("map", notes, "--format", "mermaid").stdout
