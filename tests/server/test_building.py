"""Making an investigator with the join link, and which rules a new campaign gets."""

DRAFT = {"name": "Ada", "bought": {"Health": 5, "Athletics": 8, "Law": 2}, "players": 4}


def test_the_draft_is_priced_as_the_gm_will_see_it_however_few_have_joined(host, tmp_path):
    (tmp_path / "bare.md").write_text("## Mill\n")
    join = host.start(tmp_path / "bare.md").links["join_key"]
    weighed = host.ask("/screen/builder/draft", DRAFT, join).json()
    assert (weighed["ratings"]["Health"], weighed["build"]["general"]) == (6, 13)
    assert host.ask("/screen/builder", DRAFT, join).json() == {"character": "Ada"}
    assert host.view()["party"][0]["build"] == weighed["build"]
    assert "Somebody is called Ada already" in host.ask("/screen/builder", DRAFT, join).json()["message"]


def test_the_builder_gives_away_no_hidden_foe_and_no_card_from_her_notes(host):
    join = host.start("--ruleset", "one-2-one").links["join_key"]
    host.do("add_foe", name="Ada", abilities={"Fighting": 1})
    secret = "A Lungful of Pier Nine"
    assert secret in host.ask("/screen/deck").text
    assert secret not in host.ask("/screen/builder", key=join).text
    draft = DRAFT | {"bought": {"Athletics": 2}}
    refusals = [host.ask("/screen/builder", draft | {"problem": title}, join).text for title in (secret, "X")]
    assert refusals[0] == refusals[1]
    assert host.ask("/screen/builder", draft, join).json() == {"character": "Ada"}
    assert [foe["sheet"]["name"] for foe in host.view()["foes"]] == ["Ada (foe 1)"]


def test_a_new_campaign_takes_the_variant_that_its_mystery_names(host, tmp_path):
    (tmp_path / "deep.md").write_text("# Deep\nRules: mythos\n\n## Reef\n")
    page, _, key = (
        host.start()
        .ask("/screen/campaigns", {"path": str(tmp_path / "deep.md")})
        .json()["link"]
        .partition("#")
    )
    host.links["api"] = host.links["api"].rpartition("/")[0] + page.removeprefix("/gm")
    assert host.view(key)["rules"]["name"] == "mythos"
