"""A tap acts once, however the second half of a double tap arrives; and a player always sees their turn."""

import time
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import button, dialog, finish, group, look, member, pause, tap, visit

HARBOUR = Path(__file__).parents[1] / "fixtures" / "scenarios" / "harbour.md"


def centre(control):
    expect(control).to_be_enabled()
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap_twice(control, between=lambda: None):
    """Two separate taps in one place, stamped 0.3 s apart however long `between` waits for the screen."""
    page, place = control.page, centre(control)
    session, first = page.context.new_cdp_session(page), time.time()

    def touch(at):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
            session.send("Input.dispatchMouseEvent", event | place)

    pause(page)
    touch(first)
    between()
    touch(first + 0.3)
    pause(page)


def sent(page):
    """A list that gathers what the page posts from now on."""
    bodies = []
    page.on("request", lambda request: request.method == "POST" and bodies.append(request.post_data_json))
    return bodies


def commands(page, bodies):
    page.wait_for_timeout(300)
    return [body["do"] for body in bodies if "do" in body]


def test_the_gms_buttons_act_once_and_her_steppers_count_each_tap(host, screens):
    host.start()
    host.do("add_foe", name="Thug", abilities={"Health": 5, "Scuffling": 1})
    host.do("start_fight", who=["Imogen Vale", "Tomasz Reyl", "Thug"])
    gm = screens.gm()
    bodies = sent(gm)
    now = gm.locator("[aria-current=step]")
    first = now.inner_text()
    tap_twice(button(gm, "Next turn"), lambda: expect(now).not_to_have_text(first, use_inner_text=True))
    undo = centre(button(gm, "↶ Undo"))
    tap_twice(button(gm, "↶ Undo"), lambda: expect(button(gm, "Redo")).to_be_enabled())
    assert centre(button(gm, "↶ Undo")) == undo
    assert commands(gm, bodies) == ["next_turn", "undo"]

    # With five investigators, a foe is still in sight.
    expect(member(gm, "Thug")).to_be_in_viewport(ratio=1)
    expect(member(gm, "Alasdair Finch")).to_be_in_viewport(ratio=1)
    look(gm, "taps-five-and-a-foe")

    before = host.view()["characters"]["Imogen Vale"]["pools"]["Athletics"]
    tap(member(gm, "Imogen Vale"), "Imogen Vale")
    tap(dialog(gm), "Athletics")
    button(dialog(gm), "−1").dblclick()
    expect(dialog(gm).get_by_role("heading")).to_contain_text(f"Athletics {before - 2}/")
    finish(gm, "Close")

    # Held down, Enter would go on to press the button that gets the focus back.
    tap(gm, "Pass time")
    dialog(gm).get_by_label("hours").fill("2")
    bodies.clear()
    gm.keyboard.down("Enter")
    expect(gm.locator("dialog[open]")).to_have_count(0)
    gm.keyboard.down("Enter")
    gm.keyboard.up("Enter")
    assert commands(gm, bodies) == ["pass_time"]
    expect(gm.locator("dialog[open]")).to_have_count(0)

    visit(gm, "Optional rules")
    called = dialog(gm).get_by_label("Called shots")
    tap_twice(dialog(gm).get_by_text("Called shots"), lambda: expect(called).to_be_checked())
    assert commands(gm, bodies) == ["pass_time", "set_switch"]


def test_a_slow_request_is_not_sent_again_by_a_later_tap(host, screens):
    host.start()
    gm, held = screens.gm(), []
    visit(gm, "Campaigns and mysteries", "The Salt Ledger")
    expect(dialog(gm).get_by_role("combobox", name="Rules")).to_contain_text("quickshock")
    gm.route("**/screen/campaigns", lambda route: held.append(route))
    tap(dialog(gm), "Open it", "Open it")
    gm.wait_for_timeout(300)
    assert len(held) == 1
    with gm.expect_navigation():
        held[0].continue_()
    assert len(host.ask("/screen/campaigns").json()["campaigns"]) == 2


def test_a_player_answers_only_the_prompt_on_the_screen_and_sees_their_turn_on_every_tab(host, screens):
    host.start()
    wren = screens.phone("Wren Okafor")
    bodies = sent(wren)
    for ability in ("Athletics", "Stability"):
        host.do("test", who="Wren Okafor", ability=ability, difficulty=4)
    first, second = (prompt["id"] for prompt in host.view()["prompts"])
    expect(dialog(wren)).to_contain_text("1 more after this")
    tap_twice(button(wren, "Just roll"), lambda: expect(dialog(wren)).to_contain_text("Stability"))
    assert (commands(wren, bodies), bodies[0]["prompt"]) == (["answer"], first)
    assert [prompt["id"] for prompt in host.view()["prompts"]] == [second]

    finish(wren, "Close")
    for tab in ("Case", "Table", "More", "Sheet"):
        tap(wren.locator("nav"), tab)
        expect(button(wren, "The table is waiting: Stability")).to_be_in_viewport(ratio=1)
    look(wren, "taps-waiting")
    tap(wren, "The table is waiting")
    finish(wren, "Just roll")

    host.do("add_foe", name="Thug", abilities={"Health": 5, "Scuffling": 1})
    host.do("start_fight", who=["Wren Okafor", "Thug"], first="Wren Okafor")
    for tab in ("Sheet", "Case", "Table", "More"):
        tap(wren.locator("nav"), tab)
        expect(button(wren, "Your turn")).to_be_in_viewport(ratio=1)
    look(wren, "taps-your-turn")
    tap(wren, "Your turn")
    expect(button(wren, "Attack")).to_be_in_viewport()
    host.do("end_fight")
    expect(button(wren, "Your turn")).to_have_count(0)

    host.do("end_case")
    wren.locator("summary", has_text="Improve").click()
    bodies.clear()
    rating = host.view()["characters"]["Wren Okafor"]["ratings"]["Athletics"]
    raised = button(wren.locator("details[open]"), f"Athletics {rating + 1}")
    tap_twice(button(wren.locator("details[open]"), "Athletics"), lambda: expect(raised).to_be_visible())
    assert commands(wren, bodies) == ["improve"]


def test_a_challenge_is_queued_once_and_no_reply_takes_the_place_of_the_roll(host, screens):
    host.start("--ruleset", "one-2-one")
    gm, nora = screens.gm(), screens.phone("Nora Quade")
    tap(gm, "Begin")
    tap_twice(button(gm, "Run it").first, lambda: expect(dialog(nora)).to_be_visible())
    gm.wait_for_timeout(300)
    assert len(host.view()["prompts"]) == 1
    place = centre(button(nora, "Roll a die"))
    for face, left in ((5, "1 die left"), (2, "No dice left")):
        host.do("answer", who="Nora Quade", roll=True, dice=[face])
        expect(dialog(nora)).to_contain_text(left)
        assert nora.evaluate("({x, y}) => document.elementFromPoint(x, y).textContent", place) == "Roll a die"
    expect(button(nora, "Accept the Hold")).to_be_enabled()
    expect(button(nora, "Roll a die")).to_be_disabled()
    look(nora, "taps-challenge")


def test_each_tap_on_a_tolls_pool_counts_and_nothing_moves(host, screens):
    host.start("--ruleset", "quickshock")
    abel = screens.phone("Sergeant Abel Stroud")
    name = "Sergeant Abel Stroud"
    host.do("quick_fight", who=[name], difficulty=2, toll=3, objective="Kill")
    host.do("answer", who=name, spend=3, dice=[6])
    expect(dialog(abel)).to_contain_text("6 to go")
    places = [centre(button(dialog(abel), pool)) for pool in ("Athletics", "Health")]
    button(dialog(abel), "Athletics").dblclick()
    expect(dialog(abel)).to_contain_text("4 to go")
    assert [centre(button(dialog(abel), pool)) for pool in ("Athletics", "Health")] == places
    look(abel, "taps-toll")
    tap(dialog(abel), "Start again")
    expect(dialog(abel)).to_contain_text("6 to go")


# Scrolls to the end of the page, and gives where its lowest button then ends.
LOWEST_BUTTON = """() => {
    const main = document.querySelector('main');
    for (const each of [main, document.documentElement]) each.scrollTo(0, each.scrollHeight);
    const buttons = [...main.querySelectorAll('button')].filter(each => each.checkVisibility());
    return Math.max(...buttons.map(each => each.getBoundingClientRect().bottom));
}"""


def test_the_last_button_of_a_page_scrolls_clear_of_a_notice(host, screens):
    host.start(HARBOUR)
    host.do("enter_scene", scene="The Cold Room")
    gm = screens.gm()
    expect(button(gm, "Edit the scene")).to_be_visible()
    refusal = {"ok": False, "code": "not_now", "message": "That cannot be done now."}
    gm.route("**/commands", lambda route: route.fulfill(status=409, json=refusal))
    for width in 1366, 820, 600:
        gm.set_viewport_size({"width": width, "height": 400})
        tap(gm, "↶ Undo")
        expect(gm.locator(".notice")).to_contain_text(refusal["message"])
        assert gm.evaluate(LOWEST_BUTTON) <= gm.locator(".notice").bounding_box()["y"], width
        tap(gm, "Dismiss")


def test_a_tap_on_the_latest_lines_puts_them_away_and_reaches_nothing_beneath(host, screens):
    host.start()
    phone = screens.phone("Imogen Vale")
    host.do("adjust", who="Imogen Vale", ability="Health", by=-1)
    latest = phone.locator(".latest")
    expect(latest).to_contain_text("loses 1 Health")
    x, y = latest.evaluate(
        """box => {
            const hidden = [...document.querySelectorAll('main button')].at(20);
            const middle = each => {
                const {x, y, width, height} = each.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            };
            scrollBy(0, middle(hidden)[1] - middle(box)[1]);
            if (!document.elementsFromPoint(...middle(hidden)).includes(box)) throw Error('It hides nothing');
            hidden.addEventListener('click', () => { window.reached = true });
            return middle(hidden);
        }"""
    )
    phone.mouse.dblclick(x, y, delay=10)
    expect(latest).to_have_text("")
    assert not phone.evaluate("window.reached")


def test_no_button_of_invite_moves_when_the_links_arrive(host, screens):
    host.start()
    gm, held = screens.gm(), []
    gm.route("**/screen/invite", lambda route: held.append(route))
    with gm.expect_request("**/screen/invite"):
        tap(gm, "Invite")
    before = centre(button(gm, "Someone is not in the room"))
    gm.unroute("**/screen/invite")
    expect(gm.get_by_alt_text("QR code of the join link")).to_be_visible()
    assert centre(button(gm, "Someone is not in the room")) == before


def test_an_answer_that_comes_late_does_not_pull_her_back(host, screens):
    host.start()
    gm, held = screens.gm(), []
    gm.route("**/commands", lambda route: held.append(route))
    with gm.expect_request("**/commands"):
        tap(gm, "Begin")
    visit(gm, "Prepare", "Map")
    held[0].continue_()
    # Answers are taken in order, so once the second has come the first has too.
    gm.unroute("**/commands")
    tap(gm, "Pass time")
    dialog(gm).get_by_label("hours").fill("2")
    gm.keyboard.press("Enter")
    expect(gm.locator("dialog[open]")).to_have_count(0)
    expect(button(group(gm, "Pages of Prepare"), "Map")).to_have_attribute("aria-current", "page")
