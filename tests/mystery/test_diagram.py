import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from coreclue.mystery.map.diagram import layout, to_mermaid, to_svg
from tests.mystery.notes import LOCK_KEEPER, read


def tangle(size, links):
    rng = random.Random(size)
    leads = ["".join(f"→ Room {rng.randrange(size)}\n" for _ in range(links)) for _ in range(size)]
    return read("".join(f"## Room {n}\n{lead}" for n, lead in enumerate(leads)))


def points_on(path):
    """Some points along a path of the commands that the map uses."""
    x = y = 0
    for command, written in re.findall(r"([A-Za-z])([^A-Za-z]+)", path):
        n = [int(number) for number in written.split()]
        end = {"h": [x + n[0], y], "V": [x, n[0]]}.get(command, n[-2:])
        xs, ys = (
            ((x, n[0], n[2], n[4]), (y, n[1], n[3], n[5]))
            if command == "C"
            else ((x, x, end[0], end[0]), (y, y, end[1], end[1]))
        )
        for t in (step / 10 for step in range(11) if command != "M"):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            yield [sum(w * v for w, v in zip(weights, values, strict=True)) for values in (xs, ys)]
        x, y = end


@pytest.mark.parametrize(("size", "links"), [(1, 1), (40, 1), (40, 2), (69, 0)])
def test_scenes_fit_the_screen_and_no_link_passes_behind_one(size, links):
    mystery = tangle(size, links)
    plan = layout(mystery)
    assert plan.width <= 1300
    assert (len(plan.nodes), len(plan.edges)) == (size, sum(len(scene.leads_to) for scene in mystery.scenes))
    assert all(abs(a.x - b.x) > a.width or abs(a.y - b.y) > a.height for a, b in combinations(plan.nodes, 2))
    for x, y in (point for edge in plan.edges for point in points_on(edge.path)):
        assert 0 <= x <= plan.width and 0 <= y <= plan.height
        assert not any(
            n.x + 1 < x < n.x + n.width - 1 and n.y + 1 < y < n.y + n.height - 1 for n in plan.nodes
        )


def test_rows_go_from_the_start_down_to_the_conclusion():
    start, cottage, inn, end = (node.y for node in layout(read(LOCK_KEEPER)).nodes)
    assert start < cottage == inn < end


def test_a_row_is_ordered_so_that_links_do_not_cross():
    plan = layout(read("## S\nLead-Outs: A, B\n## A\nLead-Outs: Y, Z\n## B\n→ X\n## X\n## Y\n## Z"))
    x = {node.title: node.x for node in plan.nodes}
    assert (x["A"] < x["B"]) == (x["Y"] < x["X"]) == (x["Z"] < x["X"])


def test_a_long_title_is_wrapped_and_cut():
    (node,) = layout(read("## The Extraordinarily Long Corridor of the Former Ministry")).nodes
    assert node.lines == ("The Extraordinarily", "Long Corridor of th…")


def test_titles_stay_text():
    title = '<b>"x"]&; end'
    mystery = read(f"## {title}")
    texts = ElementTree.fromstring(to_svg(mystery)).iter("{http://www.w3.org/2000/svg}text")
    assert [text.text for text in texts] == [title]
    assert to_mermaid(mystery) == 'flowchart TD\n    s1["#60;b#62;#34;x#34;#93;#38;#59; end"]\n'
