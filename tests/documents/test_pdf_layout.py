"""PDFs in many layouts come out as the text that they were made from."""

import io
import re

import pypdfium2 as pdfium
import pytest
from PIL import Image

from coreclue.documents.pdf.ink import bold_and_italic
from tests.documents.making import FIXTURES, HARBOUR, blocks, drawn, prose, read_pdf, shown, typeset

TITLES = ("The Towpath", "The Basin", "The Sluice", "Low Water")
BOX = "#block(fill: luma(230), inset: 8pt, width: 100%)"
LAYOUTS = {
    "one column, spaced": '#set page(paper: "a5", numbering: "1")',
    "two columns, indented": '#set page(paper: "a5", columns: 2, numbering: "– 1 –")\n'
    "#set text(9pt)\n#set par(justify: true, first-line-indent: 1em, spacing: 0.65em)",
    "three columns, running heads": '#set page(paper: "a5", flipped: true, columns: 3, header: context'
    " [_River Tales_ #h(1fr) #counter(page).display()], footer: text(7pt)[Ann Buyer (Order \\#123456)])\n#set text(9pt)",
    "background and watermark": '#set page(paper: "a5", background: image("paper.png", width: 100%, height: 100%),'
    " foreground: rotate(-45deg, text(50pt, gray)[REVIEW COPY]))",
    "small capitals, spaced headings": '#set page(paper: "a5")\n#show strong: it => smallcaps(it.body)\n'
    "#show heading: it => block(text(tracking: 3pt, upper(it.body)))",
    "faked bold": '#set page(paper: "a5")\n#show strong: it => text(stroke: 0.3pt, it.body)',
    "head names the scene": '#set page(paper: "a6", header: context {let seen = query(selector(heading).before(here()));'
    " if seen != () {emph(seen.last().body)}})\n#set text(9pt)",
}


def scenario():
    """As Typst, and as the blocks that it should be read as."""
    source, expected = ["#text(24pt)[The Lock]"], ["# The Lock"]
    for at, title in enumerate(TITLES):
        first, second, item = prose(3 * at), prose(3 * at + 1), prose(3 * at + 2, 1)
        source += [
            f"= {title}",
            f"#block(par(justify: false)[*Kind:* Quiet \\ *Leads:* {TITLES[at - 1]}])",
            f"{first} Anyone with *Natural History* knows _why_.",
            second,
            f"- {item}\n  - A wet boot.\n- A dry boot.",
        ]
        expected += [
            f"## {title}",
            f"**Kind:** Quiet  \n**Leads:** {TITLES[at - 1]}",
            f"{first} Anyone with **Natural History** knows *why*.",
            second,
            f"- {item}\n  - A wet boot.\n- A dry boot.",
        ]
    return "\n\n".join(source), expected


def lines(parts):
    """A page's end may part a list."""
    return [line.strip() for part in parts for line in part.split("\n")]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_scenario_reads_the_same_in_any_layout(tmp_path, layout):
    source, expected = scenario()
    converted = read_pdf(typeset(tmp_path, f"{LAYOUTS[layout]}\n{source}"))
    assert lines(blocks(converted.markdown)) == lines(expected)
    assert (converted.pictures, converted.warnings) == ({}, ())


def test_a_bought_scenario_with_a_cover_contents_and_drop_capitals_reads_as_its_source():
    def plain(text):
        return [block.replace("’", "'").replace("“", '"').replace("”", '"') for block in blocks(text)]

    source = (FIXTURES / "documents" / "harbour.md").read_text(encoding="utf-8")
    assert plain(read_pdf(HARBOUR).markdown) == plain(source.replace("harbour.png", "picture"))


def test_each_page_is_marked_before_the_first_block_that_starts_on_it():
    markdown = read_pdf(HARBOUR, "4-5").markdown
    assert re.findall(r"<!-- page (\d) -->\n\n(.{12})", markdown) == [
        ("4", "leg of the t"),
        ("5", "## Two Men i"),
    ]
    assert "GUMSHOE Operation" not in markdown


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_page_turned_on_its_side_is_read_upright(tmp_path, turn):
    source = f'#set page(width: 15cm, height: 15cm)\n#rotate({turn}deg, block(width: 10cm)[{prose(0)}\n\n#image("plate.png", width: 4cm)])'
    assert blocks(read_pdf(typeset(tmp_path, source)).markdown) == [prose(0), "![](picture)"]


def test_a_page_placed_as_a_form_keeps_its_box(tmp_path):
    original = pdfium.PdfDocument(typeset(tmp_path, f"{prose(0)}\n\n{BOX}[*Rats*\n\n{prose(1)}]"))
    placed = pdfium.PdfDocument.new()
    form, page = original.page_as_xobject(0, placed).as_pageobject(), placed.new_page(600, 800)
    form.transform(pdfium.PdfMatrix().scale(0.8, 0.8).translate(50, 60))
    page.insert_obj(form)
    page.gen_content()
    placed.save(tmp_path / "placed.pdf")
    assert blocks(read_pdf(tmp_path / "placed.pdf").markdown) == [prose(0), f"> **Rats**\n>\n> {prose(1)}"]


def test_a_floating_box_comes_after_the_paragraph_that_it_interrupts(tmp_path):
    source = (
        '#set page(paper: "a6", columns: 2, margin: 8mm)\n#set text(8pt)\n'
        f"#place(bottom, float: true, {BOX[1:]}[*Rats*\n\n{prose(1, 1)}])\n{prose(0, 17)}"
    )
    path = typeset(tmp_path, source)
    assert blocks(read_pdf(path).markdown) == [prose(0, 17), f"> **Rats**\n>\n> {prose(1, 1)}"]


def test_two_boxes_in_a_row_stay_two_and_an_inset_is_a_quotation(tmp_path):
    source = f"{prose(0)}\n\n{BOX}[*One*\n\n{prose(1, 2)}]\n#rect(width: 100%)[*Two*\n\n{prose(2, 2)}]\n\n{prose(3)}\n\n#pad(x: 2em)[{prose(4, 3)}]"
    assert blocks(read_pdf(typeset(tmp_path, source)).markdown) == [
        prose(0),
        f"> **One**\n>\n> {prose(1, 2)}",
        f"> **Two**\n>\n> {prose(2, 2)}",
        prose(3),
        f"> {prose(4, 3)}",
    ]


def test_headings_that_span_the_columns_keep_their_sections_apart(tmp_path):
    source = "".join(
        f"= {TITLES[at]}\n#columns(2)[{prose(2 * at)} #colbreak() {prose(2 * at + 1)}]\n" for at in range(3)
    )
    text = " ".join(blocks(read_pdf(typeset(tmp_path, source)).markdown))
    assert text == " ".join(f"## {TITLES[at]} {prose(2 * at)} {prose(2 * at + 1)}" for at in range(3))


@pytest.mark.parametrize(
    "style",
    ["", "stroke: none,", "stroke: (x: none),", "stroke: none, fill: (_, y) => if calc.even(y) {luma(230)},"],
)
def test_a_table_keeps_its_rows_however_it_is_ruled(tmp_path, style):
    cells = f"[*Ability*], [*Cost*], [*Finding*], [Law], [0], [{prose(1, 2)}], [Cop Talk], [1], [A bribe | a threat.], [Art], [2], [{prose(2, 1)}]"
    source = f"{prose(0)}\n\n#table(columns: 3, {style} {cells})\n\n{prose(3)}"
    assert blocks(read_pdf(typeset(tmp_path, source)).markdown)[1].split("\n") == [
        "| Ability | Cost | Finding |",
        "| --- | --- | --- |",
        f"| Law | 0 | {prose(1, 2)} |",
        "| Cop Talk | 1 | A bribe \\| a threat. |",
        f"| Art | 2 | {prose(2, 1)} |",
    ]


def test_figures_at_the_foot_of_a_page_are_not_page_numbers(tmp_path):
    table = "#v(1fr)\n#table(columns: 3, inset: 8pt, [*Speed*], [*Size*], [*Bite*], [8], [9], [10])"
    source = f'#set page(paper: "a6", numbering: "1")\n{prose(0)}\n{table}\n#pagebreak()\n{prose(1)}\n#pagebreak()\n{prose(2)}'
    assert "| 8 | 9 | 10 |" in read_pdf(typeset(tmp_path, source)).markdown


def test_a_heading_that_starts_every_page_is_not_a_running_head(tmp_path):
    pages = [
        shown(72, 720, title, "B")
        + shown(72, 690, f"Nobody has seen the keeper near {title}.")
        + shown(72, 660, "So.")
        for title in ("the shed", "the weir", "the mill")
    ]
    pages[0] += shown(72, 500, "the bank", "B") + shown(72, 470, "It is very steep and very muddy here.")
    markdown = read_pdf(drawn(tmp_path, *pages)).markdown
    assert re.findall(r"## (.*)", markdown) == ["the shed", "the bank", "the weir", "the mill"]


def test_columns_are_read_downwards_even_if_drawn_across(tmp_path):
    left = (
        "The keeper of the lock has not been seen",
        "since the water rose on Monday night, and",
        "his lantern still hangs from the gate where",
    )
    right = (
        "somebody has been filling it with oil for",
        "reasons that nobody in the village will",
        "give to a stranger from the town.",
    )
    page = "".join(
        shown(72, 700 - 12 * at, left[at]) + shown(270, 700 - 12 * at, right[at]) for at in range(3)
    )
    assert blocks(read_pdf(drawn(tmp_path, page)).markdown) == [" ".join(left + right)]


def test_faked_small_capitals_become_bold_and_marks_stay_text(tmp_path):
    page = "BT /R 10 Tf 72 700 Td (Anyone with C) Tj /R 8 Tf (OP ) Tj /R 10 Tf (T) Tj /R 8 Tf (ALK) Tj /R 10 Tf ( hears of 2*3 <b> and a_b.) Tj ET"
    assert blocks(read_pdf(drawn(tmp_path, page)).markdown) == [
        r"Anyone with **Cop Talk** hears of 2\*3 \<b> and a_b."
    ]


def test_a_picture_is_kept_with_its_caption_and_without_text_stamped_on_it(tmp_path):
    source = f'#set page(foreground: rotate(-45deg, text(90pt)[BUYER]))\n{prose(0)}\n#v(5cm)\n#figure(image("plate.png", width: 10cm), caption: [_The weir._], numbering: none)\n{prose(1)}'
    converted = read_pdf(typeset(tmp_path, source))
    assert blocks(converted.markdown) == [prose(0), "![The weir.](picture)", prose(1)]
    (picture,) = (Image.open(io.BytesIO(content)) for content in converted.pictures.values())
    assert picture.crop((3, 3, picture.width - 3, picture.height - 3)).getcolors()[0][1:] == ((0, 128, 128),)
    assert len(picture.crop((3, 3, picture.width - 3, picture.height - 3)).getcolors()) == 1


def test_a_page_with_no_text_is_named_in_a_warning(tmp_path):
    converted = read_pdf(typeset(tmp_path, f'{prose(0)}\n#pagebreak()\n#image("plate.png", width: 100%)'))
    assert converted.warnings == ("There is no text to read on page 2, only a picture or a scan.",)
    assert len(converted.pictures) == 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Times-Roman", (False, False)),
        ("Times-Bold", (True, False)),
        ("Times-Italic", (False, True)),
        ("Helvetica-BoldOblique", (True, True)),
    ],
)
def test_bold_and_italic_can_be_told_from_the_ink_alone(tmp_path, name, expected):
    path = drawn(tmp_path, shown(72, 700, "the lantern is burning"))
    path.write_bytes(path.read_bytes().replace(b"Times-Roman", name.encode()))
    page = pdfium.PdfDocument(path)[0]
    assert bold_and_italic(page, [(each.raw, 10) for each in page.get_objects()]) == expected


def test_a_title_that_reads_like_figures_or_a_sentence_is_a_heading_among_its_like(tmp_path):
    titles = (*TITLES[:3], "Room 12, Fairview", "Five A.M.")
    source = "\n\n".join(f"*{title}*\n\n{prose(at)}" for at, title in enumerate(titles))
    markdown = read_pdf(typeset(tmp_path, source)).markdown
    assert tuple(re.findall(r"^#+ (.+)", markdown, re.M)) == titles


def test_a_header_whose_names_nearly_touch_is_parted_as_its_columns_are(tmp_path):
    rows = [
        ("Law", "0", "The will is void."),
        ("History", "Core", "The seal is a copy."),
        ("Art", "1", "It is new."),
    ]
    page = shown(72, 700, "Ability", "B") + shown(150, 700, "Cost What it shows", "B")
    for at, row in enumerate(rows):
        page += "".join(shown(x, 680 - 20 * at, cell) for x, cell in zip((72, 146, 178), row, strict=True))
    markdown = read_pdf(drawn(tmp_path, page)).markdown
    assert "| Ability | Cost | What it shows |" in markdown
    assert "| History | Core | The seal is a copy. |" in markdown


def test_the_wide_spaces_of_justified_lines_make_no_table(tmp_path):
    rows = (
        "which Biology can name at once",
        "and Evidence shows to be quite",
        "as old as the maze, or older.",
    )
    page = "".join(f"BT /M 10 Tf 12 Tw 72 {700 - 12 * at} Td ({row}) Tj ET\n" for at, row in enumerate(rows))
    assert blocks(read_pdf(drawn(tmp_path, page)).markdown) == [" ".join(rows)]


def test_a_pull_quote_is_dropped_and_the_sentence_that_it_cut_is_whole(tmp_path):
    quote = "#block(text(17pt, emph[“A barge lies in the basin.”]))"
    cut = f"{prose(1)} She has picked up sufficient\n\n{quote}\n\n*Law* to read the deed. {prose(2)}"
    source = f'#set page(paper: "a5")\n= The Towpath\n\n{prose(0)}\n\n{cut}\n\n= The Basin\n\n{prose(3)}'
    assert blocks(read_pdf(typeset(tmp_path, source)).markdown) == [
        "## The Towpath",
        prose(0),
        f"{prose(1)} She has picked up sufficient **Law** to read the deed. {prose(2)}",
        "## The Basin",
        prose(3),
    ]


def test_a_bold_word_in_brackets_on_a_line_of_its_own_is_no_heading(tmp_path):
    page = shown(
        72, 700, "Frost does not draw the same fern twice, and I have seen this one before, he says."
    )
    page += shown(72, 688, r"\(Occult\)", "B") + shown(72, 664, prose(0, 1))
    assert "#" not in read_pdf(drawn(tmp_path, page)).markdown


def test_a_small_heading_in_capitals_may_wrap(tmp_path):
    title = "SCENE ONE: THE BRIEFING AT THE MUNICIPAL CAR WASH AND FILLING STATION"
    heading = "#show heading: it => block(text(11pt, par(leading: 0.9em, it.body)))"
    source = f'#set page(paper: "a5")\n{heading}\n{prose(0)}\n\n= {title}\n\n{prose(1)}\n\n= THE WEIR\n\n{prose(2)}'
    headings = re.findall(r"(?m)^#+ (.*)", read_pdf(typeset(tmp_path, source)).markdown)
    assert [each.upper() for each in headings] == [title, "THE WEIR"]


def test_a_coloured_heading_is_one_though_only_a_word_of_it_is_stressed(tmp_path):
    source = f'#set page(paper: "a5")\n{prose(0)}\n\n#text(red)[The *Company* Office]\n\n{prose(1)}'
    assert "## The Company Office" in read_pdf(typeset(tmp_path, source)).markdown
