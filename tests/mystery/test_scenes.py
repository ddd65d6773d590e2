import pytest

from coreclue.model.mystery import SourceFile
from coreclue.mystery.annotate import readings
from coreclue.mystery.load import parse_mystery
from tests.mystery.notes import LOCK_KEEPER, RULES, at_the_yard, read, titles, words


@pytest.mark.parametrize(
    ("written", "types"),
    [
        ("## Mill\nScene Type: Core", ["core"]),
        ("#### Mill\n**SCENE TYPE**: Core<br>It is dark.", ["core"]),
        ("## Mill (CORE)", ["core"]),
        ("---\ntitle: Mill\nscene_type: Antagonist Reaction\n---\nText.", ["reaction"]),
        ("## Scene 3: Mill\n- Type: Opener", ["introduction"]),
        ("## Node B: Mill (optional)", ["alternate"]),
        ("## Finale: Mill", ["conclusion"]),
        ("Mill\n====\n**Scene Type: Sub-Plot / Hazard", ["subplot", "hazard"]),
        ("## Mill\nScene Type: Pipe, Denouement\n---", ["pipe", "denouement"]),
        ("##\xa0Mill\nScene\xa0Type: Core\n## Truth", ["core"]),
        ("##Mill\nScene Type: Start", ["introduction"]),
        ("Mill\nScene Type: Introductory", ["introduction"]),
    ],
)
def test_a_scene_and_its_type_are_read_however_they_are_written(written, types):
    assert [(scene.title, list(scene.types)) for scene in read(written).scenes] == [("Mill", types)]


@pytest.mark.parametrize(
    "written",
    [
        "Lead-Outs: The Ferry, The Mill",
        "**Lead-Out(s):** ferry; MILL.",
        "Lead outs: Node C and Scene 3",
        "Lead-Outs: C, 3",
        "Lead-Outs: [[The Ferry]] [[The Mill|the end]]",
        "Lead-Outs: The Ferry (if he runs, or hides), The Mill",
        "Lead-Outs: The Ferry,\nThe Mill",
        "Lead-Outs: The Ferry, The\nMill",
        "Lead-Outs:\n- The Ferry\n- The Mill – at night",
        "### Lead-Outs\n- The Ferry\n- The Mill",
        "Scene Type: Intro | Lead-Outs: The Ferry / The Mill",
        "→ The Ferry\n-> The Mill",
        "Leads to the ferry or the mill.",
        "| Lead-Outs | The Ferry, The Mill |\n|-|-|",
    ],
)
def test_every_lead_line_is_read(written):
    mystery = at_the_yard(written)
    assert titles(mystery, mystery.scenes[0].leads_to) == ["The Ferry", "The Mill"]
    assert not mystery.doubts


def test_a_link_declared_only_by_a_lead_in_counts_once():
    mystery = at_the_yard("", "Lead-Ins: The Yard, the yard")
    assert titles(mystery, mystery.scenes[0].leads_to) == ["The Mill"]


def test_a_remark_on_a_lead_line_stays_in_her_notes():
    assert "if he runs" in words(at_the_yard("Lead-Out: The Ferry (if he runs)").scenes[0].notes)


def test_deeper_headings_belong_to_the_scene_and_acts_only_hold_scenes():
    mystery = read("# Case\n## Act 1\n### Mill\n#### Hazard: stairs\n- Law: x\n### Weir\n## Act 2\n### Inn")
    assert titles(mystery) == ["Mill", "Weir", "Inn"]
    assert mystery.clues[0].scene == mystery.scenes[0].id


def test_background_sections_are_not_scenes():
    mystery = read(
        "# Case\n## The Truth\nHe did.\n## Running this mystery\nUse **Law** often.\n## Mill\nDark."
    )
    assert (mystery.title, titles(mystery), mystery.clues) == ("Case", ["Mill"], ())
    assert "Use Law often." in words(mystery.background)


@pytest.mark.parametrize("written", ["just a thought", "# Background\njust a thought"])
def test_notes_with_no_structure_still_make_a_scene(written):
    assert [words(scene.notes) for scene in read(written).scenes] == ["just a thought"]


def test_text_pasted_from_a_pdf_is_read_like_markdown():
    mystery = read(
        "BACKGROUND\nThe verger did it.\nThe Belfry\nScene Type: Introduction\nLead-Out: The Crypt\nIt is cold.\n"
        "• Architecture (Core, “The Crypt”): The rope\nruns down.\nThe Crypt\nScene Type: Conclusion\n"
        "Lead-In: The Belfry\nHe waits.\nVerger\nAthletics 4, Health 6\nHit Threshold: 3\n"
    )
    assert titles(mystery) == ["The Belfry", "The Crypt"]
    assert [(clue.line, clue.text) for clue in mystery.clues] == [(7, "The rope runs down.")]
    assert [foe.sheet.name for foe in mystery.foes] == ["Verger"]


def test_a_footnote_at_the_end_belongs_to_the_scene_that_cites_it():
    mystery = at_the_yard("Mud.[^a]", "[^a]: **Geology**: clay")
    assert titles(mystery, (mystery.clues[0].scene,)) == ["The Yard"]


def test_a_vault_has_a_scene_to_a_file_and_keeps_its_people_apart():
    files = {
        "People/Tom.md": "A landlord.",
        "mill.md": '---\ntitle: The Old Mill\ntype: intro\nlead_outs:\n  - "[[Weir]]"\n---\n## Upstairs\nDust.',
        "Weir.md": "Scene Type: Finale\nLead-In: [[mill]]\n\nThey think of [[mill|home]].",
    }
    mystery = parse_mystery([SourceFile(*file) for file in files.items()], RULES)
    mill, weir = mystery.scenes
    assert (titles(mystery), mill.leads_to, mystery.doubts) == (["The Old Mill", "Weir"], (weir.id,), ())
    assert [(span.text, span.scene) for span in weir.notes[0].spans if span.scene] == [("home", mill.id)]
    assert "A landlord." in words(mystery.background)


def test_a_clue_table_outside_the_scenes_places_its_clues():
    mystery = at_the_yard("", "## Clues\n| Scene | Ability | Clue |\n|-|-|-|\n| Ferry | Law | a deed |")
    assert titles(mystery, (mystery.clues[0].scene,)) == ["The Ferry"]


@pytest.mark.parametrize(
    "written",
    [
        "### Thug\n**Abilities**: Athletics 4, Health 6\n**Hit Threshold**: 3\n**Weapons**: knife -1",
        "**Thug**\n\nAbilities: Athletics 4, Health 6\n\nHit Threshold 3\n\nDamage Modifier: –1 (knife)",
        "Thug: Athletics 4, Health 6, Hit Threshold 3, Weapon: knife -1",
        "### Thug\n- Athletics 4\n- Health: 6\n- Hit Threshold: 3\n- Weapon: knife (-1)",
        "| Thug | |\n|-|-|\n| Athletics | 4 |\n| Health | 6 |\n| Hit Threshold | 3 |\n| Weapon | knife -1 |",
        "| Foe | Athletics | Health | Hit Threshold | Weapon |\n|-|-|-|-|-|\n| Thug | 4 | 6 | 3 | knife -1 |",
    ],
)
def test_a_stat_block_is_read_as_lines_or_as_a_table(written):
    mystery = at_the_yard(written)
    (sheet,) = (foe.sheet for foe in mystery.foes)
    assert (sheet.name, sheet.ratings, sheet.hit_threshold) == ("Thug", {"Athletics": 4, "Health": 6}, 3)
    assert (sheet.weapons, mystery.clues) == ({"knife": -1}, ())


@pytest.mark.parametrize("field", ["Toll: 2", "Advance 7+: he falls"])
def test_another_games_stat_block_is_kept_as_text(field):
    assert at_the_yard(f"### Ghoul\n{field}").foes[0].sheet.notes == field


def test_a_foes_prose_and_unknown_fields_are_secret():
    sheet = at_the_yard("### Thug\nHe lies.\n\nHit Threshold: 3\nMinor: yes\nFear: dogs").foes[0].sheet
    assert (sheet.minor, sheet.description, sheet.notes) == (True, "", "He lies.\n\nFear: dogs")


def test_a_foe_is_a_live_link_wherever_it_is_named():
    mystery = at_the_yard("Two Dock Toughs follow the dock tough.", "### The Dock Tough\nHit Threshold: 3")
    links = [(span.text, span.foe, span.count) for span in mystery.scenes[0].notes[0].spans if span.foe]
    assert links == [("Two Dock Toughs", mystery.foes[0].id, 2), ("dock tough", mystery.foes[0].id, None)]


@pytest.mark.parametrize(
    "secret",
    ["**Secret**: a spy", "**GM**: a spy", "> [!gm]\n> a spy", "Secrets:\n- a spy", "<!-- a spy -->"],
)
@pytest.mark.parametrize("order", [1, -1])
def test_an_investigators_secret_is_not_in_what_players_see(secret, order):
    stats = "**Investigative**: Law 2\n**General**: Firearms 8\n**Weapons**: revolver +0\n**Armor**: light"
    body = "\n\n".join([stats, secret][::order])
    mystery = at_the_yard("", f"## Pregens\n### Ada\nA lawyer.\n\n{body}")
    (sheet,) = (person.sheet for person in mystery.investigators)
    assert (sheet.name, sheet.ratings, sheet.armor) == ("Ada", {"Law": 2, "Firearms": 8}, "light")
    assert (sheet.description, "a spy" in sheet.notes) == ("A lawyer.", True)
    assert (len(mystery.scenes), mystery.foes) == (3, ())


def test_remarks_beside_a_handout_are_not_offered_with_it():
    mystery = at_the_yard("### Handout 2: the note\nIt is forged.\n\n> Come at dusk.")
    assert [(handout.title, handout.text) for handout in mystery.handouts] == [("the note", "Come at dusk.")]
    assert "It is forged." in words(mystery.scenes[0].notes)


def test_a_blockquote_is_offered_but_her_own_callout_is_not():
    mystery = at_the_yard("> The wheel groans.\n\n> [!warning] Careful\n> He did it.")
    assert [handout.text for handout in mystery.handouts] == ["The wheel groans."]


def test_each_line_says_how_it_was_read():
    lines = {reading.line: reading.text for reading in readings(read(LOCK_KEEPER))}
    assert lines[16] == "Scene · Core → The Sluice"
    assert lines[22] == "Core clue · Research → The Sluice"
    assert lines[35] == "Clue · Interrogation · needs logbook"
    assert lines[42] == "Test · Athletics · Difficulty 4"


@pytest.mark.parametrize("title", ["Next", "Leads", "Clues", "Leads to Nowhere", "Next: The Sea"])
def test_a_title_that_looks_like_a_label_is_still_the_title(title):
    mystery = read(f"# {title}\n\n## Attic\n\nDust.")
    assert (mystery.title, titles(mystery), mystery.doubts) == (title, ["Attic"], ())


def test_a_scene_that_has_a_type_may_be_called_exits():
    mystery = read("## Attic\nScene Type: Introduction\n\n## Exits\nScene Type: Conclusion")
    assert titles(mystery) == ["Attic", "Exits"]
