from playwright.sync_api import expect

from tests.browser.screens import button, dialog, finish, look, tap, visit
from tests.server.test_own_rulesets import FENS


def test_a_ruleset_file_is_chosen_or_dropped_where_she_picks_the_game(host, screens, tmp_path):
    host.start()
    gm = screens.gm()
    tap(gm, "Home")
    tap(gm.get_by_role("region", name="Ready to play"), "The Salt Ledger")
    (file := tmp_path / "fens.toml").write_text(FENS.replace("investigative", "investigate"))
    dialog(gm).get_by_label("Use a ruleset file").set_input_files(file)
    expect(dialog(gm).get_by_role("alert")).to_contain_text("fens.toml, in catalogue")
    look(gm, "gm-ruleset-mistake")

    dropped = gm.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'fens.toml')); return held }",
        FENS,
    )
    dialog(gm).dispatch_event("drop", {"dataTransfer": dropped})
    expect(dialog(gm).get_by_role("combobox")).to_have_value("fens")
    look(gm, "gm-ruleset-kept")
    with gm.expect_navigation():
        button(dialog(gm), "Open it").click()
    expect(button(gm, "Invite")).to_be_visible()
    path, _, key = gm.url.partition("/gm/")[2].partition("#")
    host.links |= {"api": f"{host.links['api'].rpartition('/')[0]}/{path}", "gm_key": key}
    assert (host.view()["rules"]["name"], host.ask("/screen/rulesets").json()) == ("fens", ["fens"])
    (notes := tmp_path / "fen.md").write_text(
        "# Fen\nRules: standard (fens)\n\n## Dyke\n\n- Folklore (core): Lights walk here.\n"
    )
    tap(gm, "Home")
    gm.get_by_label("Open a PDF or document").set_input_files(notes)
    expect(dialog(gm).locator("option:checked")).to_have_text("fens, as it says")
    look(gm, "gm-ruleset-named")
    finish(gm, "Close")
    visit(gm, "New mystery")
    expect(dialog(gm).get_by_role("option", name="fens (your own)")).to_have_count(1)
