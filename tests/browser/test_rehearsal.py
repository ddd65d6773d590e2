"""The rehearsal's page on the GM screen."""

from playwright.sync_api import expect

from coreclue.content.mysteries import bundled_mysteries
from tests.browser.screens import PHONE, button, group, look, tap, visit


def test_she_rehearses_stops_and_tries_it_another_way_from_where_the_table_stands(host, screens):
    host.start(bundled_mysteries()["the-salt-ledger"])
    host.do("enter_scene", scene="The Pump House")
    host.do("damage", who="Tomasz Reyl", points=6)
    gm, log = screens.gm(), host.view()["log"]
    visit(gm, "Prepare", "Rehearsal")
    look(gm, "gm-rehearsal-before")
    in_short = gm.get_by_role("region", name="In short")

    def rehearse(label):
        tap(gm, "Rehearse")
        expect(in_short).to_contain_text(label, timeout=45_000)
        tap(gm, "Stop")
        expect(button(gm, "Rehearse")).to_be_enabled()

    rehearse("From the start")
    expect(in_short).to_contain_text("They finish in")
    expect(gm.get_by_role("region", name="scene by scene")).to_contain_text("most harm")
    expect(gm.locator("main")).to_contain_text("Stand-ins are not people")
    look(gm, "gm-rehearsal")

    group(gm, "Who plays").get_by_label("Noor Haddad").uncheck()
    expect(in_short).to_contain_text("they fight it out in")
    group(gm, "It comes to blows in").get_by_label("Gallery Nine").uncheck()
    tap(gm, "Where the table stands", "One foe more")
    rehearse("From here, without Noor Haddad, one foe more, no fight in Gallery Nine")
    expect(in_short).to_contain_text('get past "Gallery Nine" with no fight')
    expect(in_short).to_contain_text("Earlier: From the start")
    expect(gm.get_by_role("region", name="On reaching the finale").locator("tbody tr")).to_have_count(4)
    assert host.view()["log"] == log
    gm.evaluate("document.documentElement.dataset.theme = 'light'")
    gm.get_by_text("Stand-ins are not people").scroll_into_view_if_needed()
    look(gm, "gm-rehearsal-foot")
    gm.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    gm.get_by_role("figure", name="How it ends").scroll_into_view_if_needed()
    look(gm, "gm-rehearsal-narrow")
