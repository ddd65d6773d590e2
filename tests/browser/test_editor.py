"""Writing a mystery in the browser, and correcting one in mid-play."""

import base64
import io
import re

from PIL import Image
from playwright.sync_api import expect

from coreclue.server.routes.pages import STATIC
from tests.browser.screens import (
    PHONE,
    button,
    clue,
    credit,
    dialog,
    finish,
    go_to,
    group,
    look,
    pause,
    press,
    tap,
    visit,
)
from tests.mystery.notes import read
from tests.server.serving import eventually
from tests.server.test_documents import HARBOUR

ENDS = """(root, words) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), letters = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.parentElement.closest(".margin, button, select")) continue;
    text += node.data;
    for (let at = 0; at < node.length; at++) letters.push([node, at]);
  }
  const start = text.indexOf(words);
  letters[start][0].parentElement.scrollIntoView({block: "center"});
  return [start, start + words.length - 1].map(place => {
    const [node, at] = letters[place], range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect().toJSON();
  });
}"""
SEND_PICTURE = """(content, [how, picture]) => {
  const data = new DataTransfer(), {x, y} = content.querySelector(".read-clue").getBoundingClientRect();
  data.items.add(new File([Uint8Array.from(atob(picture), letter => letter.charCodeAt(0))], "a.png", {type: "image/png"}));
  const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data, clientX: x + 5, clientY: y + 5};
  content.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


def text_of(gm):
    return gm.get_by_role("textbox", name="Your notes")


def select(place, words):
    """Drags the mouse across the words."""
    expect(place).to_contain_text(words)
    first, last = place.evaluate(ENDS, words)
    pause(place.page)
    mouse = place.page.mouse
    mouse.move(first["left"] + 1, first["top"] + first["height"] / 2)
    mouse.down()
    mouse.move(last["right"] - 1, last["top"] + last["height"] / 2, steps=2)
    mouse.up()


def say(gm, *taps):
    panel = gm.get_by_role("region", name="What are these words?")
    tap(panel, *taps)
    expect(panel).to_have_count(0)


def outline(gm):
    return gm.get_by_role("navigation", name="Outline")


def finding(gm, words):
    return gm.locator(".finding", has_text=words)


def fill(place, **answers):
    for label, answer in answers.items():
        field = place.get_by_label(re.compile(f"^{label.replace('_', ' ')}")).first
        (field.select_option if field.evaluate("each => each.matches('select')") else field.fill)(answer)


def add_scene(gm, title, kind, led):
    tap(outline(gm), "+ Scene")
    fill(dialog(gm), Title=title, Type=kind)
    dialog(gm).get_by_label("leads to it").set_checked(led)
    finish(gm, "Add the scene")
    expect(text_of(gm)).to_be_focused()


def open_editor(host, screens, notes, text, encoding="utf-8"):
    notes.write_bytes(text.encode(encoding))
    host.start(notes)
    gm = screens.gm()
    visit(gm, "Write")
    expect(gm.get_by_role("status", name="Verdict")).to_be_visible()
    return gm


def test_six_scenes_are_written_from_nothing_without_markdown_and_played(host, screens):
    host.start()
    gm = screens.gm()
    visit(gm, "New mystery")
    fill(dialog(gm), What_is_the="The Lock-Keeper", Where="The Towpath", What_do="A boat drifts, empty.")
    tap(dialog(gm), "Next")
    fill(dialog(gm), Who="The surveyor drowned him, and means to flood the village.")
    tap(dialog(gm), "Next")
    fill(group(gm, "Scene 1"), Found="Evidence Collection", The_clue="A door key lies in the bilge.")
    fill(group(gm, "Scene 2"), Scene="The Cottage", Found="Reassurance", The_clue="He rowed out nightly.")
    fill(group(gm, "Scene 3"), Scene="The Boatyard", The_clue="A windlass was borrowed today.")
    look(gm, "new-trail")
    gm.reload()
    visit(gm, "New mystery")
    tap(dialog(gm), "Next", "Next", "Next")
    fill(dialog(gm), When="They ask about the boat", What="He burns it.")
    tap(dialog(gm), "Next")
    fill(dialog(gm), Where="The Sluice", What="Close the gates.")
    finish(gm, "Write it out")
    verdict, text = gm.get_by_role("status", name="Verdict"), text_of(gm)
    expect(verdict).to_contain_text("✓ Solvable")
    expect(gm.locator("h1")).to_have_text("The Lock-Keeper")

    tap(outline(gm), "The Cottage")
    add_scene(gm, "The County Office", "Alternate", led=False)
    gm.keyboard.type("Dust. The plans show a new cut. Bureauc")
    expect(gm.get_by_role("option", name="Bureaucracy")).to_be_visible()
    gm.keyboard.press("Tab")
    gm.keyboard.type(" shows that they were never approved.")
    expect(text.locator(".read-clue", has_text="never approved")).to_be_visible()
    select(text, "The plans show a new cut.")
    tap(gm.locator(".say-what"), "Clue", "Architecture", "Core")
    gm.get_by_label("Leads to another scene").select_option("The Sluice")
    look(gm, "write-marking")
    say(gm, "Done")
    finding(gm, "Nothing leads to").get_by_label("Lead there from…").select_option(label="The Cottage")
    expect(finding(gm, "Nothing leads to")).to_have_count(0)

    add_scene(gm, "The Inn", "Core scene", led=True)
    tap(gm, "+ Clue")
    fill(dialog(gm), What="The surveyor paid in wet notes.")
    finish(gm, "Add the clue")
    scenes = gm.get_by_role("region", name="Map")
    button(scenes, "The Inn").drag_to(button(scenes, "The Boatyard"))
    expect(button(group(gm, "Type and links of The Inn"), "Do not lead to The Boatyard")).to_be_visible()
    tap(finding(gm, '"The Inn" has no core clue'), "That is meant")
    expect(finding(gm, "has no core clue")).to_have_count(0)
    tap(outline(gm), "The Boatyard", "Change The Boatyard", "Rename")
    fill(dialog(gm), Title="The Slipway")
    finish(gm, "Rename")
    tap(outline(gm), "Change The Slipway", "Move up")
    titles = ["The Towpath", "The Cottage", "The County Office", "The Slipway", "The Inn", "The Sluice"]
    expect(outline(gm).locator("li > button")).to_have_text([re.compile(title) for title in titles])
    expect(verdict).to_contain_text("✓ Solvable")
    assert not re.search(r"[*#\[{|]|Lead-Out|Boatyard", text.inner_text())
    tap(outline(gm), "The Cottage")
    look(gm, "write")
    visit(gm, "Switch between dark and light")
    tap(outline(gm), "Antagonist Reactions")
    look(gm, "write-light")

    tap(gm, "Play it")
    finish(gm, "As this campaign’s next case", "Open it")
    tap(gm, "Begin: The Towpath")
    trail = {"door key": "The Cottage", "rowed out": "The Slipway", "windlass": "The Sluice"}
    for words, onward in trail.items():
        press(clue(gm, words).get_by_role("button").first)
        expect(clue(gm, words)).to_contain_text("found it")
        go_to(gm, onward)
    tap(gm, "End the case…")
    finish(gm, "End the case")
    expect(gm.locator("main h2").first).to_have_text("The case is closed")


NOTES = """# Case 😀

## The Yard

Scene Type: Introduction
Lead-Outs: The Mill

Mud 😀 lies **very deep** here. The ink is new.

[The deed is forged.]{core clue; Law; leads to The Mill}

## The Mill

Scene Type: Conclusion
"""


def test_typing_never_waits_or_breaks_hidden_markdown_and_only_her_change_reaches_the_file(
    host, screens, tmp_path
):
    notes = tmp_path / "case.md"
    gm = open_editor(host, screens, notes, NOTES.replace("\n", "\r\n"), "utf-16")
    text, keys = text_of(gm), gm.keyboard

    def saved(expected):
        wanted = expected.replace("\n", "\r\n")
        try:
            eventually(lambda: notes.read_bytes().decode("utf-16") == wanted, 8)
        finally:
            assert notes.read_bytes().decode("utf-16") == wanted

    # An answer that comes late is moved to fit what she has typed since.
    held = []
    gm.route("**/editor/changes", lambda route: held.append(route))
    select(text, "The ink is new.")
    tap(gm.locator(".say-what"), "Handout")
    select(text, "Mud")
    keys.type("Black mud")
    expect(text).to_contain_text("Black mud")
    held.pop().continue_()
    gm.unroute("**/editor/changes")
    expect(text.locator(".md-label").first).to_have_text("handout")
    now = NOTES.replace("Mud", "Black mud").replace("The ink is new.", "[The ink is new.]{handout}")
    saved(now)

    select(text, "deep here")
    keys.press("Backspace")
    for _ in " very":
        keys.press("Backspace")
    keys.type("thick")
    keys.press("Control+z")
    keys.press("Control+y")
    select(text, "deed is")
    keys.press("Enter")
    keys.type("It was ")
    select(text, "thick")
    keys.press("Control+i")
    tap(outline(gm), "The Mill")
    keys.type(" Race")
    tap(outline(gm), "The Yard")
    mark = "]{core clue; Law; leads to The Mill}"
    now = now.replace("**very deep** here", "*thick*").replace(" deed is", f"{mark}\n\n[It was")
    saved(now.replace("The Mill", "The Mill Race"))

    # A change from elsewhere, above and below the cursor, leaves it where it is.
    select(text, "thick")
    keys.press("ArrowLeft")
    theirs = notes.read_bytes().decode("utf-16").replace("# Case", "# The Case") + "\r\nThe wheel turns.\r\n"
    notes.write_bytes(theirs.encode("utf-16"))
    expect(text).to_contain_text("The wheel turns.")
    keys.type("so ")
    expect(text).to_contain_text("lies so thick.")

    picture = io.BytesIO()
    Image.new("RGB", (120, 60), "teal").save(picture, "PNG")
    for count, how in enumerate(("paste", "drop"), 1):
        text.evaluate(SEND_PICTURE, [how, base64.b64encode(picture.getvalue()).decode()])
        expect(text.locator("img.picture")).to_have_count(count)
    gm.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    select(text, "Black mud")
    tap(gm.locator(".say-what"), "Test")
    look(gm, "write-phone-marking")
    say(gm, "Close")
    visit(gm, "Play")
    tap(gm, "Begin")
    expect(gm.locator("main img.picture")).to_have_count(2)


FORMS = {
    "standard": {
        "Foe": {"Name": "Bargee", "Weapon": "hook"},
        "Hazard": {"Name": "Weir", "Ability": "Athletics"},
    },
    "quickshock": {"Card": {"Title": "Soaked", "Added": "-1"}, "Foe": {"Name": "Eels", "Minor": "Soaked"}},
    "one-2-one": {"Challenge": {"Name": "The Leap", "Ability": "Athletics", "Problem": "Twisted Ankle"}},
}


def has_the_editor(page):
    """The kinds of file that it has fetched which hold some of the editor."""
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    files = [STATIC / url.rpartition("/")[2] for url in fetched if url.endswith((".js", ".css"))]
    assert files
    return {file.suffix for file in files if "cm-scroller" in file.read_text(encoding="utf-8")}


def test_only_a_gm_who_opens_the_editor_fetches_it_and_its_forms_are_those_of_the_mysterys_game(
    host, screens
):
    host.start()
    phone, gm = screens.phone("Imogen"), screens.gm()
    assert has_the_editor(phone) == set()
    assert ".js" not in has_the_editor(gm)
    for game, forms in FORMS.items():
        visit(gm, "New mystery")
        if game != "standard":
            fill(dialog(gm), Rules=game)
        with gm.expect_response("**/writing/create") as created:
            finish(gm, *["Next"] * 4, "Write it out")
        expect(gm.get_by_role("status", name="Verdict")).to_contain_text("✓ Solvable")
        tap(outline(gm), "Lead 1")
        for form, answers in forms.items():
            tap(gm, f"+ {form}")
            fill(dialog(gm), **answers)
            finish(gm, "Add the")
        expect(gm.locator(".save-status")).to_have_text("Saved")
        opened = host.ask("/screen/writing/open", {"notes": created.value.json()["id"]}).json()
        mystery = read(opened["notes"]["files"][0]["text"], game)
        made = {
            "standard": [*(foe.sheet.weapons for foe in mystery.foes), *mystery.deck.hazards],
            "quickshock": [*(foe.minor for foe in mystery.deck.foes.values()), *mystery.deck.cards],
            "one-2-one": [challenge.gains for challenge in mystery.challenges],
        }
        assert (
            made[game]
            == {
                "standard": [{"hook": 0}, "Weir"],
                "quickshock": ["Soaked", "injury: Soaked"],
                "one-2-one": [{"setback": ("Twisted Ankle",)}],
            }[game]
        )
    assert ".js" in has_the_editor(gm)


def test_five_misreadings_of_a_pdf_are_corrected_in_mid_play_and_no_found_clue_is_lost(
    host, screens, tmp_path
):
    pdf = tmp_path / "harbour.pdf"
    pdf.write_bytes(HARBOUR.read_bytes())
    host.start(pdf)
    abilities = ("Pathology", "Chemistry", "Reassurance", "Evidence Collection", "Military History", "Notice")
    host.do("add_character", name="Ada", abilities=dict.fromkeys(abilities, 2), force=True)
    host.do("enter_scene", scene="The Cold Room")
    gm = screens.gm()
    found = ["paired bruises", "cement dust", "hurry the certificate", "rubber fin strap"]
    for words in found:
        credit(gm, words, "Ada")
    scene = gm.locator(".scene")

    def corrected(words, *taps):
        assert len(taps) <= 3
        before = scene.inner_html()
        select(scene, words)
        if taps[0] == "Notice":
            expect(gm.locator(".say-what")).to_be_visible()
            look(gm, "correct-in-play")
        say(gm, *taps)
        eventually(lambda: scene.inner_html() != before)
        for each in found:
            expect(clue(gm, each).first).to_contain_text("✓ Ada")

    corrected(
        "the duty pathologist, signed the accident report and has slept badly since.",
        "Notice",
        "Core",
        "Done",
    )
    expect(clue(gm, "slept badly")).to_contain_text("CORENotice")
    corrected("cloudy", "1 point", "Done")
    expect(clue(gm, "cement dust")).to_contain_text("1 point")
    corrected("stamped with a shop’s name", "Split here")
    expect(clue(gm, "Tar Lane")).to_contain_text("✓ Ada")
    expect(clue(gm, "fin strap")).not_to_have_attribute("aria-label", re.compile("Tar Lane"))
    corrected("basin is not. A 1-point spend", "Join the two")
    expect(clue(gm, "cement dust")).to_have_attribute("aria-label", re.compile("combat swimmers"))
    corrected("Walking in as insurance assessors calls for a Difficulty 3 Disguise test", "Just prose")
    expect(button(gm, "Call it")).to_have_count(0)
    tap(gm, "Take it back")
    expect(button(gm, "Call it")).to_have_count(1)
    assert pdf.read_bytes() == HARBOUR.read_bytes()

    visit(gm, "Prepare", "Checker")
    tap(finding(gm, "Nobody in the party has Tradecraft"), "That is meant")
    expect(finding(gm, "Nobody in the party has Tradecraft")).to_have_count(0)
    stale = host.ask(
        "/screen/editor/correction", {"version": "old", "asking": {"ask": "remove", "scene": "s"}}
    )
    assert "have just changed" in stale.json()["message"]

    visit(gm, "Play")
    tap(gm, "Edit the scene", "Original page")
    expect(gm.get_by_alt_text("Page 3 as printed")).to_be_visible()
    tap(outline(gm), "Crossing the Roads")
    expect(gm.get_by_alt_text("Page 6 as printed")).to_be_visible()
    look(gm, "write-printed")
