"""The date, the timeline, the recap, jottings and improvised scenes."""

import pytest

from coreclue.mystery.map.diagram import layout
from coreclue.rules.effects.clocks import until_morning
from coreclue.views.book import book_rows
from coreclue.views.story import mapped_mystery
from coreclue.views.timeline import recap_draft, story_so_far
from coreclue.views.viewers import viewer_at
from tests.book.playing import next_case, table


@pytest.fixture
def game():
    return table()


def lines(game, seat):
    stories = story_so_far(game.table.state, viewer_at(game.seat(seat)))
    return [(day.day, line.time, line.text) for story in stories for day in story.days for line in day.lines]


@pytest.mark.parametrize(
    ("date", "hours", "clock"),
    [
        ("1934-11-06", 0, "Tue 6 Nov 1934, 15:10"),
        ("1900-02-28", 9, "Thu 1 Mar 1900, 00:10"),
        ("2000-02-28", 9, "Tue 29 Feb 2000, 00:10"),
        ("79-8-24", 0, "Thu 24 Aug 79, 15:10"),
        ("9999-12-31", 9, "Sat 1 Jan 10000, 00:10"),
    ],
)
def test_the_clock_keeps_a_real_date(game, date, hours, clock):
    game.do("pass_time", days=3)
    game.do("set_date", date=date, time="15:10")
    if hours:
        game.do("pass_time", hours=hours)
    next_case(game)
    assert game.view("Ada")["clock"] == clock


def test_setting_the_time_moves_the_morning_and_a_bad_date_is_refused(game):
    before = until_morning(game.table.state)
    game.do("set_date", date="1934-11-06", time="11:00")
    assert until_morning(game.table.state) == before - 120
    assert "year-month-day" in game.refused("set_date", date="1934-02-30")
    assert "15:10" in game.refused("set_date", date="1934-02-03", time="25:00")


def test_the_timeline_has_what_each_knows_and_her_own_events_beside_it(game):
    game.do("enter_scene", scene="The Cottage")
    game.do("share", text="A wet bed.")
    game.do("jot", text="They suspect her.")
    game.do("reveal", entry="Nora Tully", to="Ada")
    game.do("set_event", text="The barge sinks.", day=-1, time="23:00")
    game.do("set_date", date="1934-11-06")
    game.do("set_event", text="The keeper vanishes.", date="1934-11-05", told=True)
    today = ("Tue 6 Nov 1934", "09:00")
    assert lines(game, "Ben") == [("Mon 5 Nov 1934", "", "The keeper vanishes."), (*today, "A wet bed.")]
    assert lines(game, "Ada") == [*lines(game, "Ben"), (*today, "Met Nora Tully.")]
    assert lines(game, None) == [
        ("Sun 4 Nov 1934", "23:00", "The barge sinks."),
        ("Mon 5 Nov 1934", "", "The keeper vanishes."),
        *(
            (*today, text)
            for text in ("The Cottage", "A wet bed.", "They suspect her.", "Ada alone: Met Nora Tully.")
        ),
    ]
    first = lines(game, "Ben")
    next_case(game)
    game.do("set_date", date="1950-01-01")
    assert lines(game, "Ben") == first


def test_the_recap_is_drafted_from_what_all_were_shown_and_waits_for_her(game):
    game.do("give_clue", who="Ada", clue="barges")
    game.do("share", text="For all")
    game.do("share", text="For Ada", to="Ada")
    game.do("reveal", entry="Ezra Vane", as_="the lame man")
    game.do("end_session")
    assert recap_draft(game.table.state, 0).draft == "You met the lame man.\n\nFor all"
    assert (game.view("Ada")["recap"], game.view()["book"]["recap_due"]) == (None, 1)
    game.do("share_recap", text="One.\n\nTwo.")
    assert (game.view("Ben")["recap"], game.view()["book"]["recap_due"]) == (
        {"session": 2, "lines": ["One.", "Two."]},
        None,
    )
    game.do("share", text="Later")
    game.do("end_case")
    next_case(game)
    assert game.view("Ben")["recap"] is None
    assert (game.view()["book"]["recap_due"], recap_draft(game.table.state, 0).draft) == (2, "Later")
    game.do("share_recap")
    assert game.view("Ben")["recap"]["lines"] == ["Later"]
    game.do("share_recap", session=2, text="")
    assert game.view("Ben")["recap"] is None


def test_the_recap_has_the_deaths_madness_and_departures_that_everyone_saw(game):
    def draft():
        return recap_draft(game.table.state, 2).draft.split("\n\n")

    for name in ("Di", "Ed"):
        game.add(name, Stability=4)
    game.do("enter_scene", scene="The Cottage")
    game.do("end_session")
    game.add("Unplayed")
    for name, hidden in (("the lame man", False), ("Lurker", True)):
        game.add_foe(name)
        game.do("edit_character", who=name, hidden=hidden)
        game.do("damage", who=name, points=30)
    game.do("damage", who="Ada", points=30)
    game.do("adjust", who="Di", ability="Stability", by=-11)
    assert draft() == ["The lame man and Ada are dead.", "Di is mentally ill."]
    game.do("adjust", who="Di", ability="Stability", by=-9)
    game.do("set_condition", who="Ben", condition="dead")
    game.do("set_condition", who="Ben", condition="dead", lift=True)
    game.do("remove_character", who=["Ada", "Ed", "Unplayed"])
    # He gets up again out of their sight.
    game.do("edit_character", who="the lame man", hidden=True)
    game.do("set_condition", who="the lame man", condition="dead", lift=True)
    game.do("end_case")
    assert draft() == ["The lame man and Ada are dead.", "Di is insane.", "Ed is out of the story."]
    assert (game.view()["book"]["recap_due"], recap_draft(game.table.state, 1).draft) == (2, "")


def test_someone_invented_is_listed_in_that_scene_of_that_case_alone(game):
    def listed():
        return [(row.name, row.scene, row.notes) for row in book_rows(game.table.state) if row.scene]

    game.do("enter_scene", scene="The Cottage")
    before, cottage = game.sent("Ada"), game.table.state.case.here[0]
    game.do(
        "add_entry", kind="person", name="Ivo Marsh", description="Hums.", notes="Wants out.", scene=cottage
    )
    game.do("add_entry", kind="person", name="For later")
    assert (listed(), game.sent("Ada")) == ([("Ivo Marsh", cottage, "Wants out.")], before)
    assert "No scene is called" in game.refused("add_entry", kind="person", name="Lost", scene="The Moon")
    next_case(game)
    assert listed() == []


def test_a_jotting_keeps_its_scene_and_time_and_undo_leaves_it_alone(game):
    game.do("enter_scene", scene="The Cottage")
    game.do("pass_time", minutes=8)
    before = game.sent("Ada")
    game.do("jot", text="A train fare.")
    assert game.sent("Ada") == before
    game.do("undo")
    [note] = game.view()["book"]["jottings"]
    assert (note["scene"], note["time"]) == (game.table.state.case.here[0], "Day 1, 09:08")
    game.do("jot", note=note["id"], text="")
    assert game.view()["book"]["jottings"] == []


def test_an_improvised_scene_has_notes_and_a_place_on_the_map(game):
    def links():
        drawn = layout(mapped_mystery(game.table.state))
        titles = {node.id: node.title for node in drawn.nodes}
        return {(titles[edge.source], titles[edge.target]) for edge in drawn.edges} - {
            ("The Cottage", "The Boatyard")
        }

    game.do("enter_scene", scene="The Cottage")
    game.do("enter_scene", scene="The Pub", improvise=True, notes="Darts.\n\nA **dog**.")
    assert [block["spans"] for block in game.view()["case"]["improvised"][0]["notes"]] == [
        [{"text": "Darts."}],
        [{"text": "A **dog**."}],
    ]
    assert links() == {("The Cottage", "The Pub")}
    game.do("edit_scene", scene="The Pub", title="The Swan", after="The Boatyard", leads_to=["The Cottage"])
    assert links() == {("The Boatyard", "The Swan"), ("The Swan", "The Cottage")}
    assert "in your notes" in game.refused("edit_scene", scene="The Cottage", notes="x")
