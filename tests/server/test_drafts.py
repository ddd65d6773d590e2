"""Several phones building at once, and replies that are lost."""

from concurrent.futures import ThreadPoolExecutor

from coreclue.content.rulesets import load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.concepts import SavedDraft
from coreclue.model.events import DraftSaved
from coreclue.rules import group
from coreclue.views.group import group_view
from tests.sitting import Sitting

NAMES = ["Ada", "Ben", "Cy", "Dee"]


def test_four_phones_that_ask_at_once_fill_each_others_gaps(host):
    join = host.start().links["join_key"]

    def ask(path, body):
        return host.ask(f"/screen/{path}", body, join).raise_for_status().json()

    def gaps():
        return host.view()["room"]["group"]["gaps"]

    # The five ready-made investigators, whom nobody has picked, cover nothing.
    every, undo = gaps(), host.view()["undo"]
    assert len(every) == len(group.ordinary(load_ruleset(), "investigative")) > 30
    wanted = [{"ticket": f"{name}’s", "revision": 2, "name": name, "concept": "Scholar"} for name in NAMES]
    with ThreadPoolExecutor(4) as phones:
        drafts = list(phones.map(lambda each: ask("builder/suggest", each), wanted))
    assert (gaps(), host.view()["undo"]) == ([], undo)
    assert [ask("builder/draft", each)["gaps"] for each in drafts] == [[]] * 4

    # An older request that arrives late changes nothing, and closing the builder gives the gaps back.
    ask("builder/draft", {"ticket": "Ada’s", "revision": 1})
    assert gaps() == []
    ask("builder/draft", {"ticket": "Ada’s", "revision": 3})
    assert ask("builder/draft", drafts[1])["gaps"] == gaps() != []

    # Every reply is lost once, and a last look at the draft arrives after joining.
    for draft in drafts:
        claim = {"character": draft["name"], "ticket": draft["ticket"]}
        assert ask("builder", draft) == ask("builder", draft) == {"character": draft["name"]}
        key = ask("seats/take", claim)["key"]
        assert ask("seats/take", claim)["key"] == key
        ask("builder/draft", draft)
    assert host.ask("/screen/seats/take", claim | {"ticket": "another"}, join).json()["error"] == "seat_taken"
    assert host.view(key)["group"] == {"players": 4, "joined": 4, "building": [], "gaps": [], "locked": False}
    builds = [each["build"] for each in host.view()["party"][5:]]
    assert [(each["investigative_budget"], each["faults"]) for each in builds] == [(22, [])] * 4

    # Only the GM sets the head count.
    assert host.ask("/screen/builder", {"name": "Eve", "players": 1}, join).status_code == 400
    host.do("set_switch", switch="regular_players", value=2)
    assert ask("builder/draft", {})["build"]["investigative_budget"] == 32


def test_a_ready_made_investigator_counts_once_picked_and_a_silent_draft_lapses():
    game = Sitting()
    game.add("Ada", Law=1)
    draft = SavedDraft(Sheet("Ben", {"Trivia": 1}), 1, at=0)
    game.table.set_aside(lambda play: play.emit(DraftSaved("draft-1", draft)))

    def missing(seated, now):
        return {"Law", "Trivia"} & set(group_view(game.table.state, seated, now).gaps)

    assert (missing([], 0), missing([game["Ada"].id], group.DRAFT_LASTS)) == ({"Law"}, {"Trivia"})
