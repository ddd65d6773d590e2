"""Pages at a real table, and the checks that every one of them must pass."""

import os
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.browser.chromium import INSECURE_HOST

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
LAPTOP, TABLET, PHONE = (1366, 768), (820, 1180), (360, 640)

expect.set_options(timeout=15_000)
# Keeps the button that was pressed until a click reaches it. If the page shifts in between, none does.
NOTE_PRESSES = """
addEventListener('mousedown', (event) => {
    if (event.detail === 1) window.unclicked = event.target.closest('button, summary');
}, true);
addEventListener('click', (event) => {
    if (window.unclicked?.contains(event.target)) window.unclicked = null;
}, true);"""


class Screens:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.errors, self.contexts = [], []

    def open(self, url, size, hostname=INSECURE_HOST):
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=size != LAPTOP,
            # The stand-in for a tunnel signs its own certificate.
            ignore_https_errors=True,
        )
        self.contexts.append(context)
        context.add_init_script(NOTE_PRESSES)
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.heard = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: page.heard.append(frame))
        )
        page.goto(url.replace("127.0.0.1", hostname))
        return page

    def gm(self, size=LAPTOP):
        page = self.open(self.host.links["gm_url"], size)
        expect(button(page, "Invite")).to_be_visible()
        return page

    def phone(self, name):
        page = self.open(self.host.links["join_url"], PHONE)
        tap(page, name)
        expect(page.get_by_text("● connected")).to_be_visible()
        return page

    def close(self):
        for context in self.contexts:
            context.close()
        assert self.errors == [], self.errors


def button(place, name):
    """By how its name begins."""
    pattern = re.escape(name).replace("/", r"\/")
    return place.get_by_role("button", name=re.compile(rf"^{pattern}(?!\w)"))


def tap(place, *names):
    """Presses each named button: the tests count taps by counting these."""
    for name in names:
        press(button(place, name).first)


def press(control):
    """Taps twice, which must act once. A stepper counts every tap, so it gets one.

    A test taps sooner than a person could, while a page may still be arriving. So a tap that missed is made again.
    """
    pause(control.page)
    for _ in range(2):
        if control.get_attribute("data-repeats"):
            control.click()
        else:
            control.dblclick(delay=10)
        if not pause(control.page):
            return


# Not a real key, which would draw the keyboard's focus ring in every picture.
PAUSE = """() => {
    document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'Shift'}));
    const missed = window.unclicked?.isConnected;
    window.unclicked = null;
    return missed;
}"""


def pause(page):
    """Stands in for the half second between two meant taps in one place, and says whether the last tap missed."""
    with suppress(Error):  # the tap has opened another page, which needs no pause
        return page.evaluate(PAUSE)


def dialog(page):
    return page.locator("dialog[open]").last


def group(place, legend):
    return place.get_by_role("group", name=legend)


def finish(page, *names):
    """Taps in the open dialog, the last of which closes it."""
    tap(dialog(page), *names)
    expect(page.locator("dialog[open]")).to_have_count(0)


def palette(gm, words):
    gm.keyboard.press("Control+k")
    gm.get_by_role("combobox").fill(words)
    expect(gm.get_by_role("listbox").get_by_role("option").first).to_contain_text(words, ignore_case=True)
    gm.keyboard.press("Enter")


def clue(gm, words):
    """The row of buttons beside the clue that has these words."""
    return gm.get_by_role("article", name=words)


def credit(gm, words, finder):
    tap(clue(gm, words), finder)
    expect(clue(gm, words)).to_contain_text(f"✓ {finder}")


def visit(gm, *names):
    """Goes to a place and then to one of its pages, or picks from the menu: `visit(gm, "Prepare", "Map")`."""
    expect(group(gm, "Places")).to_be_visible()
    if button(group(gm, "Places"), names[0]).count():
        tap(group(gm, "Places"), names[0])
        tap(group(gm, f"Pages of {names[0]}"), *names[1:])
    else:
        tap(gm.locator(".top"), "Menu")
        tap(gm.locator(".top .more-menu"), names[0])
        tap(gm, *names[1:])


def go_to(gm, title):
    tap(gm.locator("nav"), title)
    tap(gm, "Go here")
    expect(button(gm, "Go here")).to_have_count(0)
    expect(gm.locator("main .title", has_text=title).first).to_be_visible()


def member(gm, name):
    return gm.get_by_role("region", name=name, exact=True)


def real_roll(page, spend, *faces):
    tap(dialog(page), str(spend), "I rolled a real die")
    for place, face in enumerate(faces):
        tap(dialog(page).locator(".dice").nth(place), str(face))
    expect(page.locator("dialog[open]")).to_have_count(0)


def unfold(place, summary):
    press(place.locator("summary", has_text=summary))


def stands_above(floating, covered):
    """Waits until something that floats ends above what it must not cover."""
    expect(floating).to_be_visible()
    floating.page.wait_for_function(
        """([upper, lower]) =>
            upper.isConnected && upper.getBoundingClientRect().bottom <= lower.getBoundingClientRect().top + 1""",
        arg=[floating.element_handle(), covered.element_handle()],
    )


# Only the rules that can fail a test are run, and only their faults are sent back: the rest is slow.
SERIOUS_FAULTS = """async () => {
    const mild = axe._audit.rules.filter(rule => ['minor', 'moderate'].includes(rule.impact));
    const rules = Object.fromEntries(mild.map(rule => [rule.id, {enabled: false}]));
    const {violations} = await axe.run({rules, resultTypes: ['violations'], selectors: false});
    return violations
        .filter(each => ['serious', 'critical'].includes(each.impact))
        .map(each => [each.id, each.nodes.slice(0, 3).map(node => node.html.slice(0, 160))]);
}"""


def look(page, name):
    """Fails on a serious accessibility fault, a missing value or a sideways scroll. CORECLUE_SCREENSHOTS names a folder for pictures."""
    page.evaluate("document.fonts.ready")
    if folder := os.environ.get("CORECLUE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    serious = page.evaluate(SERIOUS_FAULTS)
    assert serious == [], (name, serious)
    assert re.findall(r".*\b(?:undefined|NaN|null|\[object)\b.*", page.locator("body").inner_text()) == [], (
        name
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def look_large(page, name):
    """As `look`, with the text at twice its size, when nothing may stick out of the screen or of a button."""
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    look(page, f"{name}-large")
    clipped = page.evaluate(
        """[...document.querySelectorAll('dialog[open], button')]
            .filter(each => each.checkVisibility() && getComputedStyle(each).textOverflow !== 'ellipsis')
            .filter(each => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth + 1)
            .map(each => each.innerText.slice(0, 40))"""
    )
    assert clipped == [], name
    page.evaluate("document.documentElement.style.fontSize = ''")
