"""Seeded random commands for the property tests. Every command needs an entry in `commands`."""

NOTES = """# {secret} title

The {secret} did it.

## The {secret} dock
Scene Type: Introduction

- **Law** (Core, "The {secret} inn"): The {secret} lease. {{#one}}
- **Law**, 1-point spend: The {secret} clerk. {{#two}}
- **Law** (Timed, 1 hour): The {secret} stain. {{#three}}
{more}
### Handout: the {secret} note

> Burn the {secret}.

## The {secret} inn
Scene Type: Conclusion

- **Law** (Restricted) (needs: one): The {secret} judge. {{#four}}
"""
PLAYERS = ["Ada", "Ben", "Cy"]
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
    choices = {
        "consciousness": "strain",
        "hold_together": "strain",
        "difficulty": "difficulty",
        "piggyback": "accept",
    }
    choice = choices.get(prompt.kind if prompt else "", "spend")
    clue, scene = one(["one", "two", "three", "four"]), one(["Roof", "Cellar"])
    item, note = one([*state.case.board, "none"]), one([*state.desk.notes, "none"])
    return {
        "add_character": {"name": one([*PLAYERS, "Dee"]), "abilities": ABILITIES},
        "add_foe": {"abilities": ABILITIES}
        | one([{"name": "Thug"}, {"name": "Mook", "count": 2, "minor": True}]),
        "edit_character": {"who": who}
        | maybe(abilities={general: number(0, 9)}, armor="light", hidden=one([True, False])),
        "remove_character": {"who": one(["Thug", "Mook 1", "Dee"])},
        "adjust": {"who": who, "ability": one(list(ABILITIES)), "by": number(-9, 9)},
        "set_condition": {
            "who": who,
            "condition": one(list(state.ruleset.conditions)),
            "lift": pick.random() < 0.7,
        },
        "spotlight": {"who": who},
        "test": {"who": one([who, who, PLAYERS]), "ability": general}
        | maybe(spend=number(0, 3))
        | one([{}, {"assist": {other: number(0, 2)}}, {"piggyback": [other]}, {"for": other}]),
        "stability_test": {"who": one([who, PLAYERS]), "loss": number(1, 7)} | maybe(spend=1),
        "contest": {"between": [who, other], "ability": "Athletics"},
        "help": {"who": who, "target": asked, "points": number(1, 3)},
        "spend": {"who": who, "ability": one(["Law", general]), "points": number(0, 2)},
        "answer": {"who": asked, choice: one([True, False]) if choice == "accept" else number(0, 2)},
        "cancel_prompt": {"prompt": prompt.id if prompt else "none"},
        "attack": {"who": who, "target": other, "weapon": one(["fist", "sword", "heavy firearm"])}
        | maybe(spend=number(0, 2), cover="full", point_blank=True),
        "damage": {"who": who, "points": number(0, 9)},
        "heal": {"who": who, "target": other, "ability": one(["Medic", "Shrink"]), "points": number(1, 3)},
        "start_fight": {"who": [who, other]},
        "join_fight": {"who": who},
        "next_turn": {},
        "move_turn": {"who": who, "position": number(1, 4)},
        "end_fight": {},
        "enter_scene": {"scene": scene, "improvise": True} | maybe(alongside=True),
        "leave_scene": {"scene": scene},
        "signal_scene": {},
        "give_clue": {"who": who} | one([{"clue": clue}, {"text": "made up", "core": True}]),
        "move_clue": {"clue": clue, "scene": scene},
        "share": {"text": f"told {number(1, 99)}"} | maybe(clue=clue, to=who),
        "withdraw": {"item": item},
        "write_note": {"who": who, "text": f"idea {number(1, 99)}"} | maybe(on=item),
        "erase_note": {"note": note},
        "pass_time": one([{"minutes": 40}, {"hours": 9}, {"days": 3}]) | maybe(strenuous=True),
        "refresh": maybe(who=who, points=2),
        "end_session": {},
        "end_case": {},
        "undo": {},
        "redo": {},
    }


def random_command(pick, state):
    """A seat and what it sends: often legal, sometimes forced, sometimes someone else's to give."""
    options = commands(pick, state)
    do = pick.choice([*options, *["answer"] * 8, *["test", "attack", "undo"] * 3])
    command = {"do": do} | options[do]
    players = {character.name: character.id for character in state.party}
    by_player = pick.random() < 0.35 and players
    seat = (
        (players.get(str(command.get("who"))) or pick.choice(list(players.values()))) if by_player else "gm"
    )
    return seat, command | ({"force": True} if pick.random() < 0.12 else {})
