"""Seeded random commands for the property tests. Every command needs an entry in `commands`."""

from coreclue.model.character import Character
from coreclue.model.commands import COMMANDS
from coreclue.rules.corkboard.arranging import corkboard
from coreclue.rules.corkboard.cards import cards_of
from coreclue.views.prompts import prompt_view

NOTES = """# {secret} title

The {secret} did it.

## The {secret} dock
Scene Type: Introduction

- **Law** (Core, Pipe, "The {secret} inn"): The {secret} lease. {{#one}}
- **Law**, 1-point spend: The {secret} clerk. {{#two}}
- **Law** (Timed, 1 hour): The {secret} stain. {{#three}}
{more}
### Handout: the {secret} note

> Burn the {secret}.

## The {secret} inn
Scene Type: Conclusion

- **Law** (Restricted) (needs: one): The {secret} judge. {{#four}}

## Antagonist Reactions

- Any time: The {secret} strikes.
"""
PLAYERS = ["Ada", "Ben", "Cy"]
ENTRIES = ["Nora Tully", "Nora Tully", "The Mill"]
ABILITIES = {
    "Athletics": 8,
    "Health": 6,
    "Stability": 5,
    "Scuffling": 6,
    "Shooting": 3,
    "Medic": 6,
    "Shrink": 3,
    "Law": 3,
}


ABILITIES |= {"Fighting": 4, "Scrounging": 3, "Driving": 1}
# What only some games have.
EXTRAS = {"Chronal Stability": 5, "Reality Anchor": 3, "Paradox Prevention": 2, "Sanity": 4, "Network": 4}
POWERS = {"Blood Spray": 2, "Pathway Amplification": 2}
CARDS = {
    "quickshock": ["Grazed", "Tipsy", "Haunted", "Woozy", "Wind Blast", "Edgy", "Jinx", "Lung Damage"],
    "one-2-one": ["Whew", "Rattled", "Smashed Headlight", "Sourpuss", "Broke", "Sure-Footed"],
}
SWITCHES = [
    ("forgiving", True), ("pushes", 3), ("called_shots", True), ("lucky_shots", True), ("stitches", 3),
    ("initiative", "nominate"), ("guns_first", True), ("consciousness_every_wound", True), ("show_difficulty", True),
    ("shots", 1),
]  # fmt: skip


def random_answer(pick, prompt):
    """Something that the prompt's own controls could send."""
    answers = [reply.answer for reply in prompt.replies]
    if prompt.choice:
        answers += [
            {prompt.choice: pick.randint(0, min(prompt.most, 3)) + 2 * (prompt.choice == "difficulty")}
        ] * 3
    answers += [{prompt.choice: 0, "draw": {pool.key: 1}} for pool in prompt.dedicated] * 3
    if prompt.supports:
        answers.append({"spend": 0, "ability": pick.choice(list(prompt.supports))})
    if prompt.sharing:
        points = [pool for pool, most in prompt.sharing.most.items() for _ in range(most)]
        paid = pick.sample(points, min(prompt.sharing.points, len(points)))
        answers.append({"pay": {pool: paid.count(pool) for pool in paid}})
    answers += [{"card": problem.id} for problem in prompt.problems]
    return {"do": "answer", "who": prompt.who, "prompt": prompt.id} | pick.choice(answers)


def ratings(ruleset):
    powers = POWERS if ruleset.system.turn_based_fights else {}
    return ABILITIES | powers | {name: rating for name, rating in EXTRAS.items() if name in ruleset.abilities}


def notes(secret):
    extra = "".join(f"- **Chemistry**: Extra {secret} {number}.\n" for number in range(len(secret)))
    return NOTES.format(secret=secret, more=extra)


def commands(pick, state):
    """Fields for each command. They name only what is the same in two games that differ in their secrets."""
    one, number = pick.choice, pick.randint

    def maybe(**fields):
        return {name: value for name, value in fields.items() if pick.random() < 0.5}

    cast = [*PLAYERS, *PLAYERS, "Thug", "Mook 1", "Mook 2", "Dee"]
    who, other, general = (
        one(cast),
        one(cast),
        one(["Athletics", "Athletics", "Medic", "Scuffling", "Health", "Driving"]),
    )
    prompt = one([*state.prompts.values(), *state.prompts.values(), None])
    asked = state.characters[prompt.who].name if prompt else who
    holder = one(state.party or [Character("Nobody", id="")])
    held = {"who": holder.name, "card": one([effect.id for effect, _ in holder.cards] or ["none"])}
    ruleset, standard = state.ruleset, state.ruleset.game == "standard"
    card = one([*(CARDS.get(ruleset.game) or ruleset.deck.cards), *ruleset.deck.made_up().cards])
    abilities, hazards = (
        ratings(ruleset),
        list(ruleset.deck.hazards) if standard else ["Sniper Fire", "You Tempt Fate"],
    )
    track = one([each for each in ruleset.tracks.values() if each.incidents] or [None])
    loss = one([{"loss": number(1, 7)}, {"incident": one(list(track.incidents)) if track else "none"}])
    tactics = maybe(pattern=[1, 2], attacks=2, alertness=1, stealth=-1) | one([{}, {}, {"attack_bonus": 1}])
    clue, scene = one(["one", "two", "three", "four"]), one(["Roof", "Cellar"])
    entry = one(ENTRIES)
    item, note = one([*state.case.board, "none"]), one([*state.desk.notes, "none"])
    on_board = list(cards_of(state, "gm")) or ["none"]
    pinned, ends = one(on_board), {"from": one(on_board), "to": one(on_board)}
    strings = corkboard(state).strings.values()
    return {
        "add_character": {"name": one([*PLAYERS, "Dee"]), "abilities": abilities}
        | maybe(built=True, group=3, drive="Duty")
        | one([{}, {"replaces": who}, {"templates": [one([*ruleset.templates] or ["none"])]}]),
        "add_foe": {"abilities": abilities}
        | tactics
        | one([{"name": "Thug"}, {"name": "Mook", "count": 2, "minor": True}]),
        "edit_character": {"who": who}
        | maybe(abilities={general: number(0, 9)}, armor="light", hidden=one([True, False]))
        | one([{}, tactics, {"specialities": {"Driving": ["van"]}}]),
        "rebuild": {"who": who}
        | maybe(abilities=abilities | {general: number(0, 9)}, drive="Spite", problem="")
        | maybe(templates=[one([*ruleset.templates] or ["none"])]),
        "remove_character": {"who": one(["Thug", "Mook 1", "Dee"])},
        "adjust": {"who": who, "ability": one(list(abilities)), "by": number(-9, 9)},
        "set_condition": {
            "who": who,
            "condition": one(list(state.ruleset.conditions)),
            "lift": pick.random() < 0.7,
        },
        "spotlight": {"who": who},
        "test": {"who": one([who, who, PLAYERS]), "ability": general}
        | maybe(spend=number(0, 3))
        | one([{}, {"assist": {other: number(0, 2)}}, {"piggyback": [other]}, {"for": other}])
        | one(
            [{}] * 5
            + [
                {"retry": True},
                {"extra": {"Law": number(0, 2)}, "force": True},
                {"lucky": True},
                {"fail_forward": True},
                {"against": other},
                {"task": "Door", "total": 9},
            ]
        ),
        "stability_test": {
            "who": one([who, PLAYERS]),
        }
        | loss
        | maybe(spend=1, mundane=True, ability=track and track.ability)
        | one([{}, {}, {"inured": [who]}, {"susceptible": [other]}]),
        "paradox_test": {"who": one([who, PLAYERS])}
        | loss
        | maybe(spend=2, overlaps=1, generations=1, foreign_timeline=True),
        "contest": {"between": [who, other], "ability": "Athletics"}
        | one([{}, {"at_once": True}, {"gun": "light firearm"}]),
        "chase": {
            "runners": one([[who], PLAYERS[:2]]),
            "pursuers": one([[other], ["Cy"], ["Superior"]]),
            "ability": general,
        }
        | maybe(lead=number(1, 9)),
        "change_chase": one([{"ability": general}, {"hazard": one(hazards)}, {"lead": number(0, 10)}])
        | maybe(who=asked),
        "end_chase": {},
        "add_item": {"who": who, "name": "Lamp", "count": number(1, 3)} | maybe(notes="lit", ability=general),
        "edit_item": {"who": who, "item": "Lamp"} | maybe(count=number(0, 2), notes="dark"),
        "use_item": {"who": who, "item": "Lamp"},
        "give_item": {"who": who, "item": "Lamp", "to": other} | maybe(count=1),
        "write_card": {
            "title": "Own",
            "deck": one(["shock", "problem", "stress"]),
            "text": "-1 to Physical tests.",
        }
        | maybe(effects=["Discard on a success"], as_words=True),
        "write_foe": {"name": "Own", "escape": 2, "other": 3, "kill": 4} | maybe(minor=card),
        "write_hazard": {"name": "Own", "ability": general}
        | one([{"damage": -1}, {"minor": card, "major": card}]),
        "write_challenge": {"name": "Own", "ability": general, "advance": 6} | maybe(gains={"setback": card}),
        "remove_made_up": {"kind": one(["card", "foe", "hazard", "challenge"]), "name": "Own"},
        "toll_test": {"who": who, "ability": general},
        "showdown": {"ability": general, "kind": one(["showdown", "competitive", "prize", "harm"])}
        | one([{"who": [who, other]}, {"spends": {who: 1}, "who": PLAYERS}, {"spends": {who: 0, other: 0}}])
        | maybe(cap=2, difficulty=3),
        "flee": {"who": who} | maybe(spend=1) | one([{}, {"foes": [other]}, {"blocker": other}]),
        "reload": {"who": who} | maybe(spend=1),
        "time_out": {"who": who, "abilities": [general, "Shooting"]},
        "stitch": {"who": who, "target": asked, "ability": general}
        | {
            "use": one(["award", "award", "refresh", "teamwork", "more damage", "less damage", "skip travel"])
        },
        "add_modifier": {"who": who} | maybe(when="flying", abilities=[one(["Law", general])]),
        "assign": {"who": who, "ability": "Network", "name": "Yuri", "points": 1},
        "attend": {"who": who} | maybe(away=True),
        "roll_call": {"here": pick.sample(PLAYERS, number(2, 3))},
        "seat": {"order": pick.sample(PLAYERS, number(1, 3))},
        "move_point": {"who": who, "from": "Law", "to": "Trivia"},
        "allow_build": {"who": who},
        "train": {"who": who, "ability": general},
        "set_ability": {"ability": one(["Medic", "Health", "Knitting"])}
        | one(
            [
                {"rename": "Vigour"},
                {"alias": "Pluck"},
                {"refreshes": one(["day", "never", "case"])},
                {"remove": True},
            ]
        ),
        "help": {"who": who, "target": asked, "points": number(1, 3)},
        "spend": {"who": who, "ability": one(["Law", general]), "points": number(0, 2)},
        "answer": random_answer(pick, prompt_view(state, prompt, "gm"))
        if prompt
        else {"who": who, "spend": 0},
        "cancel_prompt": {"prompt": prompt.id if prompt else "none"},
        "attack": {"who": one([who] * 5 + [["Mook 1", "Mook 2"]]), "target": other}
        | {"weapon": one(["fist", "sword", *list(ruleset.weapons)[-4:]])}
        | maybe(spend=number(0, 2), cover="full", point_blank=True, metres=number(1, 70))
        | one([{}] * 5 + [{"called": "head", "finish": True}, {"drop": one(["charge", "gunpoint"])}]),
        "damage": {"who": who, "points": number(0, 9)},
        "heal": {
            "who": who,
            "target": other,
            "ability": one(
                ["Medic", "Shrink", *[each.healer for each in ruleset.tracks.values() if each.healer]]
            ),
            "points": number(1, 3),
        },
        "start_fight": maybe(who=[who, other]) | one([{}, {"surprised": [who]}, {"first": other}]),
        "join_fight": {"who": one([who, [who, other]])},
        "next_turn": {},
        "move_turn": {"who": who} | maybe(position=number(1, 4)),
        "end_fight": {},
        "enter_scene": {"scene": scene, "improvise": True} | maybe(alongside=True),
        "leave_scene": {"scene": scene},
        "signal_scene": {},
        "give_clue": one([{"who": who}] * 3 + [{}])
        | one([{"clue": clue}, {"text": "made up", "core": True}]),
        "move_clue": {"clue": clue, "scene": scene},
        "share": {"text": f"told {number(1, 99)}"} | maybe(clue=clue, to=who),
        "recall": {"clue": clue},
        "withdraw": {"item": item},
        "write_note": {"who": who, "text": f"idea {number(1, 99)}"} | maybe(on=item, private=True),
        "erase_note": {"note": note},
        "connect": ends | maybe(label="paid him?"),
        "disconnect": one([ends, *({"from": each.start, "to": each.end} for each in strings)]),
        "move_on_board": {"card": pinned, "x": number(-500, 900), "y": number(-500, 500)}
        | maybe(with_group=True),
        "group_on_board": {"cards": list(ends.values())} | maybe(group=one(["Suspects", "Odd"])),
        "reword": {"text": f"words {number(1, 99)}"} | maybe(card=pinned),
        "put_up": one([{}, {"card": pinned}, {"text": "Fog rolls in"}]),
        "add_entry": {"kind": one(["person", "place"]), "name": entry, "description": f"{entry} limps"},
        "edit_entry": {"entry": entry}
        | one([{"description": "Tall"}, {"notes": "Lying"}, {"kind": "group"}]),
        "remove_entry": {"entry": entry},
        "match_entry": {"entry": entry} | maybe(same_as=one(ENTRIES)),
        "reveal": {"entry": entry}
        | maybe(to=one([who, PLAYERS]), unmask=True)
        | one([{}, {"as": "a stranger"}]),
        "conceal": {"entry": entry},
        "whisper": {"who": who, "text": "Psst"},
        "jot": {"text": one(["Hm", ""])} | maybe(note=one([*state.desk.jottings, "none"])),
        "edit_portrait": {"who": who} | one([{"frame": [number(0, 100), 0]}] * 3 + [{"remove": True}]),
        "edit_scene": {"scene": scene} | maybe(notes="Wet slates", leads_to=["Cellar"]),
        "set_date": {"date": f"1934-11-{number(1, 31)}"} | maybe(time="23:50"),
        "set_event": {"text": "A shot"}
        | maybe(told=True, time="8:15")
        | one([{}, {"day": -2}, {"date": "1934-1-1"}]),
        "remove_event": {"event": one([*state.case.timeline, "none"])},
        "share_recap": maybe(text="So far, so bad"),
        "pass_time": one([{"minutes": 40}, {"hours": 9}, {"days": 3}]) | maybe(strenuous=True),
        "refresh": maybe(who=who, points=2, abilities=["Investigative"]),
        "end_session": {},
        "end_case": maybe(unsupported=[who]),
        "give_card": {"who": who, "card": card},
        "remove_card": held | maybe(trade_for=card),
        "use_card": held | {"option": 1},
        "set_fact": held,
        "push": {"who": who} | maybe(ability="Law"),
        "hazard": {"who": one([who, PLAYERS]), "hazard": one(hazards)} | maybe(spend=1, unavoidable=True),
        "quick_fight": {"objective": "escape", "foe": one(["Brute", "Superior"])} | maybe(spends={who: 1}),
        "brawl": {
            "aggressors": {who: "knife"},
            "defenders": {other: "gun"},
            "attack": "kill",
            "defence": "block",
        },
        "hunker_down": {"who": who},
        "challenge": {"who": who, "ability": "Athletics", "advance": 9, "hold": 4}
        | maybe(ask=True, extra_problem=card),
        "take_time": held,
        "give_push": {"who": who} | maybe(by=-1),
        "plan_fight": {"who": who} | maybe(spend=1, defending=True),
        "change_objective": {"objective": one(["escape", "kill"])},
        "reveal_training": {"who": who, "ability": "Driving", "name": "bus"},
        "play_reaction": {"reaction": "Any time"},
        "dismiss_reactions": {},
        "counter": held | maybe(push="Law"),
        "improve": {"who": who, "ability": general},
        "set_switch": dict(zip(("switch", "value"), one(SWITCHES), strict=True)),
        "set_counter": {"counter": (counter := one([*ruleset.counters, "Doom", "Luck"]))}
        | one([{"by": number(-2, 3)}, {"to": number(0, 7)}] * 3 + [{"remove": True}, {"by": 1, "who": who}])
        | one([{}, {"pool": True}, {"secret": one([True, False])}, {"most": 4, "resets": "scene"}]),
        "spend_counter": {"who": who, "counter": counter},
        "test_counter": {"counter": counter} | maybe(who=who, ability=general, spend=1),
        "call_drive": {"who": who} | maybe(follows=one([True, False])),
        "edit_list": {"who": who, "list": one([*ruleset.lists] or ["none"]), "entry": one(["Mum", "Home"])}
        | {"action": one(["add", "add", "use", "lose", "restore", "erase"])},
        "undo": {},
        "redo": {},
    }


def belongs(do, state):
    return COMMANDS[do].game_needed in ("", state.ruleset.game)


def random_command(pick, state):
    """A seat and what it sends: often legal, sometimes forced, sometimes someone else's to give."""
    options = {do: fields for do, fields in commands(pick, state).items() if belongs(do, state)}
    do = pick.choice(
        [
            *options,
            *["answer"] * 12,
            *["join_fight", "next_turn"] * 2 * bool(state.fight),
            *["challenge", "take_time", "counter"] * 2 * ("challenge" in options),
            *["stitch", "paradox_test"] * 3 * ("chronal" in state.ruleset.tracks),
            *["start_fight"] * 3 * ("attack" in options),
            *["test", "attack" if "attack" in options else "give_card", "undo"] * 3,
        ]
    )
    command = {"do": do} | options[do]
    players = {character.name: character.id for character in state.party}
    by_player = pick.random() < (0.35 if COMMANDS[do].players else 0.1) and players
    seat = (
        (players.get(str(command.get("who"))) or pick.choice(list(players.values()))) if by_player else "gm"
    )
    return seat, command | ({"force": True} if pick.random() < 0.12 else {})


def upset(pick, state):
    """What goes wrong at a real table, often to someone who is being waited for: they leave, die or run dry."""
    waited_for = [state.characters[prompt.who] for prompt in state.prompts.values()]
    victim = pick.choice([each for each in waited_for if not each.foe] * 3 + state.party)
    pool = pick.choice(list(victim.pools))
    return {"who": victim.name} | pick.choice(
        [
            *[{"do": "attend", "away": True}, {"do": "attend"}] * 2,
            {"do": "set_condition", "condition": "dead", "lift": victim.has("dead")},
            {"do": "adjust", "ability": pool, "by": -victim.pools[pool]},
        ]
    )
