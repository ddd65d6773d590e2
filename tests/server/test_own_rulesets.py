from tests.server.serving import encoded

FENS = 'extends = "standard"\n[catalogue]\nFolklore = { kind = "investigative", category = "Academic" }\n'


def keep(table, text, name="fens.toml"):
    return table.ask("/screen/rulesets", {"name": name, "content": encoded({name: text})[name]}).json()


def test_a_ruleset_file_is_kept_for_one_table_and_played_by(serve, place):
    server = serve(place)
    table, other = server.table(), server.table()
    assert keep(table, FENS) == keep(table, FENS.replace("\n", "\r\n").encode("utf-16")) == {"name": "fens"}
    assert keep(table, FENS + "# Changed") == {"name": "fens 2"}
    assert keep(table, 'extends = "standard"', "../Standard.TOML") == {"name": "Standard 2"}
    start = {"bundled": "the-salt-ledger", "ruleset": "fens"}
    assert (other.ask("/screen/rulesets").json(), other.ask("/screen/afresh", start).status_code) == ([], 400)

    table.ask("/screen/afresh", start).raise_for_status()
    table.ask("/screen/rulesets/remove", {"name": "fens"}).raise_for_status()
    assert table.view()["rules"]["name"] == "fens"
    saved = table.ask("/screen/export/ruleset").content
    assert b"Folklore" in saved
    assert keep(table, saved, "my-game.toml") == {"name": "my-game"}
    assert table.ask("/screen/rulesets").json() == ["Standard 2", "fens 2", "my-game"]


def test_a_mistake_is_named_and_no_file_on_the_host_is_read(serve, tmp_path):
    table = serve().table()
    (hosts := tmp_path / "hosts.toml").write_text('extends = "standard"')
    for text, said in [
        (f"extends = '{hosts}'", "fens.toml extends another file"),
        (f"extends = ['{hosts}']", "No ruleset is called"),
        (f"extends = 'standard'\ndecks = ['{tmp_path}']", "fens.toml lists a deck in another file"),
        ("extends = 'standard'\ndecks = ['spy/../../rulesets']", "fens.toml lists a deck in another file"),
        ("extends = 'standrad'", 'No ruleset is called "standrad". Did you mean'),
        ("extends = 'standard'\nmore_abilities = 3", "fens.toml, in more_abilities: it should be a list"),
        ("extends = ", "fens.toml is not valid TOML"),
        ("", "fens.toml has no rules in it"),
        ("#" * 1_000_001, "fens.toml is too large"),
    ]:
        assert keep(table, text)["message"].startswith(said)
    assert "ends in .toml" in keep(table, "extends = 'standard'", "fens.md")["message"]
    assert table.ask("/screen/rulesets").json() == []


def test_a_new_mystery_is_written_read_and_played_by_her_own_rules(serve):
    table = serve().table()
    name = keep(table, FENS.replace("standard", "quickshock"), "my_fens (1).toml")["name"]
    terms = table.ask(f"/screen/editor/terms?ruleset={name}").json()
    assert "Folklore" in [each["name"] for each in terms["abilities"]]
    plan = {"ruleset": name, "trail": [{"abilities": ["Folklore"]}]}
    text = table.ask("/screen/editor/skeleton", plan).json()["text"]
    draft = {"files": [{"name": "new.md", "text": text}], "running": False}
    assert table.ask("/screen/editor/reading", draft).json()["ruleset"] == name
    mystery = table.ask("/screen/writing/create", {"text": text}).json()["id"]
    table.ask("/screen/rulesets/remove", {"name": name}).raise_for_status()
    assert table.ask("/screen/editor/reading", draft).json()["ruleset"] == "quickshock"
    assert "not on your list" in table.ask("/screen/editor/skeleton", plan).json()["message"]
    keep(table, FENS.replace("standard", "quickshock"), f"{name}.toml")
    table.ask("/screen/afresh", {"mystery": mystery}).raise_for_status()
    assert table.view()["rules"]["name"] == name
