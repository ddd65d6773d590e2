"""Making an investigator with the join link, and which rules a new campaign gets."""

DRAFT = {"name": "Ada", "bought": {"Health": 5, "Athletics": 8, "Law": 2}}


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


def test_ready_made_investigators_get_the_variants_tracks_and_the_dead_are_not_offered(host):
    ratings = host.start("--ruleset", "mythos").view()["characters"]["Imogen Vale"]["ratings"]
    assert (ratings["Sanity"], ratings["Stability"]) == (10, 10)
    host.do("damage", who="Imogen Vale", points=30)
    offered = [seat["name"] for seat in host.ask("/screen/seats", key=host.links["join_key"]).json()]
    assert (len(offered), "Imogen Vale" in offered) == (4, False)


def test_a_forgiving_replacement_is_built_on_what_the_last_one_earned(host):
    join, kit = host.start("--ruleset", "quickshock").links["join_key"], "Kit Marchbanks"
    host.do("set_switch", switch="forgiving", value=True)
    host.do("end_case")
    host.do("set_condition", who=kit, condition="dead")
    assert host.ask("/screen/builder", key=join).json()["fallen"] == [kit]
    drafts = (DRAFT, DRAFT | {"replaces": kit})
    budgets = [
        host.ask("/screen/builder/draft", each, join).json()["build"]["general_budget"] for each in drafts
    ]
    host.ask("/screen/builder", drafts[1], join).raise_for_status()
    assert (*budgets, host.view()["party"][-1]["build"]["general_budget"]) == (32, 33, 33)
