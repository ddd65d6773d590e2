import json

import pytest
from pytest import approx
from typer.testing import CliRunner

from coreclue.cli import odds
from tests.hosting import coreclue

DUEL = """
[[party]]
name = "[red]Zoë\\u001b[2J"
health = 12
pool = 10
spend = 2
hit_threshold = 4
damage = 1

[[foes]]
name = "Beast"
health = 18
pool = 12
spend = 2
hit_threshold = 3
damage = 2
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "odds.toml").write_bytes(text.encode(encoding))
        return tmp_path / "odds.toml"

    return save


def ask(*arguments):
    return CliRunner().invoke(odds.app, list(map(str, arguments)), catch_exceptions=False)


def rows(*arguments):
    return [" ".join(line.split()) for line in ask(*arguments).stdout.splitlines()]


def test_a_fight_saved_by_notepad_is_answered_in_json_and_nothing_else(saved):
    done = coreclue("odds", "fight", saved(DUEL.replace("\n", "\r\n"), "utf-16"), "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, done.stderr, answer["exact"], answer["party"][0]["best_spend"]) == (
        0,
        b"",
        True,
        2,
    )
    assert answer["party_wins"] == approx(0.266389214458112, abs=1e-12)


def test_a_fights_table_keeps_names_as_text(saved):
    shown = rows("fight", saved(DUEL))
    assert shown[0] == "The party wins 26.6% of the time (exact)."
    assert "[red]Zoë\ufffd[2J 73.4% 35.4% 50.3% 2.7% 7.9 2" in shown
    assert shown[-1].startswith("Left out: ")


def test_a_simulation_says_so_with_its_interval(saved):
    assert (
        "(simulated: 2,000 fights, 95% interval "
        in rows("fight", saved(DUEL), "--simulate", "--trials", 2000)[0]
    )


def test_a_stalemate_is_said_in_words(saved):
    shown = rows("fight", saved(DUEL.replace("damage", "armor = 20\ndamage")))
    assert "Nobody can win 100.0% of the time: those left cannot harm each other." in shown


def test_a_long_run_draws_a_bar_on_standard_error_but_never_with_json(saved, monkeypatch):
    monkeypatch.setattr(odds, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    plain, as_json = ask("fight", saved(DUEL)), ask("fight", saved(DUEL), "--json")
    assert "Working it out" in plain.stderr and "Working it out" not in plain.stdout
    assert as_json.stderr == ""


def test_a_test_is_listed_by_spend_and_a_loss_makes_it_a_stability_test():
    assert rows("test", "--difficulty", 5, "--pool", 1)[2:] == ["0 33.3%", "1 50.0%"]
    assert rows("test", "--loss", 7)[-2:] == ["3 100.0% 3.00", "Spending 3 loses least."]


def test_options_add_to_a_contests_file(saved):
    file = saved('[first]\nname = "Ada"\npool = 4')
    assert rows("contest", file, "--first-spend", 3)[2] == "Ada 72.2% 3.5 3, 1"
    assert json.loads(ask("contest", file, "--first-spend", "best", "--json").stdout)["first_wins"] > 0.72


def test_a_quick_fight_and_a_challenge_have_tables(saved):
    shown = rows("quick-fight", saved('difficulty = 4\n[[party]]\nname = "Ada"\nspend = 2'))
    assert (shown[0], shown[-1]) == ("Victory: 83.3% (exact).", "Ada 83.3% 16.7% 0.0% 0.0% 16.7%")
    assert rows("challenge", "--dice", 1, "--advance", 6, "--hold", 4)[2:4] == [
        "None 16.7% 33.3% 50.0% 0.0% 0.0%",
        "Edge 72.2% 19.4% 8.3% 16.7% 0.0%",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DUEL.replace("pool = 12", "pool = -1"), b"odds.toml: foes 1, pool: expected at least 0."),
        ("[[party]", b"odds.toml is not valid TOML"),
    ],
)
def test_an_unusable_file_exits_with_2_and_names_the_cause(saved, text, message):
    done = coreclue("odds", "fight", saved(text), "--json")
    assert (done.returncode, done.stdout, message in done.stderr) == (2, b"", True)
