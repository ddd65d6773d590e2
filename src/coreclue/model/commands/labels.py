"""A command's fields in a GM's words, where the name alone would not tell her what goes there."""

import re

ANYWHERE = {
    "for": "The patient",
    "spend": "Points spent on the roll",
    "prompt": "What is waiting",
    "edge": "Spending this Edge",
    "minor": "Minor card",
    "major": "Major card",
    "incident": "What happened, from the table",
}

BY_COMMAND = {
    "add_item": {"count": "How many, if not 1", "ability": "For a dedicated pool, its ability"},
    "give_item": {"who": "Who has it", "count": "How many; blank for all"},
    "add_modifier": {
        "when": "When it applies; blank for a boost, which always does",
        "by": "Added to the roll, if not 1",
        "abilities": "Only to these abilities",
    },
    "adjust": {"by": "By how much; a minus lowers it"},
    "answer": {
        "strain": "Points given up",
        "accept": "A yes or no",
        "difficulty": "A Difficulty",
        "option": "The number of an option",
        "pay": "A payment",
        "benefit": "A Fight Benefit",
        "ability": "An ability to support with",
        "for": "The ally to support",
        "roll": "A roll of a die",
        "extra_problem": "An Extra Problem",
        "edge": "An Edge",
        "card": "A card",
        "keep": "The cards to keep",
    },
    "add_entry": {"description": "What players may know", "notes": "Notes, for you alone"},
    "edit_entry": {"description": "What players may know", "notes": "Notes, for you alone"},
    "edit_scene": {"after": "It follows"},
    "match_entry": {"same_as": "Is the same as; blank if it is new"},
    "reveal": {
        "to": "To whom, if not everyone",
        "as": "Under this name, if not its own",
        "name_only": "Without its description and picture",
        "unmask": "They learn that its other names are the same",
    },
    "set_event": {"text": "What happened", "day": "Or the day’s number", "told": "The players know of it"},
    "assign": {"ability": "From which ability", "name": "Name of the contact or cover"},
    "attend": {"away": "They are not here tonight"},
    "call_drive": {"text": "What it urges", "follows": "They follow it; blank to ask them"},
    "set_counter": {"of": "Whose it is", "least": "Lowest level", "most": "Highest level"},
    "test_counter": {"who": "Who rolls; blank to waive the test"},
    "challenge": {
        "written": "One from your notes",
        "advance": "Advance on",
        "hold": "Hold on",
        "stakes": "Or a row of the difficulty table",
        "extra_problem": "Extra Problem",
        "modifier": "Added to the roll",
        "spell": "It resists a spell",
    },
    "give_push": {"by": "How many, if not 1; a minus takes them away"},
    "plan_fight": {"push": "With a Push, for a defence", "site": "The kind of place"},
    "play_reaction": {"reaction": "Its trigger, as you wrote it"},
    "reveal_training": {"name": "The vehicle or machine"},
    "move_point": {"from": "From which ability", "to": "To which ability"},
    "connect": {"from": "From which card", "to": "To which card", "label": "What joins them"},
    "disconnect": {"from": "From which card", "to": "To which card"},
    "group_on_board": {"group": "The group’s name; blank to take them out of theirs"},
    "move_on_board": {"x": "How far across", "y": "How far down", "with_group": "Its group goes with it"},
    "put_up": {"card": "A card from the board", "handout": "Or a handout", "text": "Or some text"},
    "reword": {"card": "Which card; blank for the heading", "text": "The new words"},
    "counter": {"card": "Problem", "push": "At the cost of a Push in"},
    "damage": {"who": "Who takes it", "points": "Points of damage"},
    "enter_scene": {
        "improvise": "It is not in your notes: make it up",
        "notes": "Notes, if you are making it up",
        "alongside": "Split the party: keep the other scenes open",
    },
    "flee": {"foes": "From whom, if not every foe", "blocker": "A foe who bars the way, should it fail"},
    "give_clue": {
        "who": "Who finds it; blank for the rules to choose",
        "clue": "A clue from your notes",
        "text": "Or one that you make up",
        "core": "It is a core clue",
        "ability": "With which ability",
        "cost": "Points that it costs, if not as written",
        "scene": "Found in which scene",
    },
    "hazard": {
        "who": "Who faces it",
        "hazard": "A listed hazard",
        "unavoidable": "No test: it happens",
        "ability": "Ability to test, for one that you make up",
    },
    "heal": {"who": "Who heals", "target": "The patient", "points": "Points that the healer spends"},
    "help": {"who": "Who helps", "target": "Whose test", "points": "Points put in"},
    "improve": {"custom": "It is an Interpersonal ability of the player’s own invention"},
    "move_clue": {"scene": "To which scene"},
    "move_turn": {"position": "Place in the order; blank to act next"},
    "share": {"only": "Take it back from anyone else who has it"},
    "push": {
        "ability": "Ability; blank for a convenient fact or a Lucky Break",
        "card": "To treat this card",
    },
    "remove_card": {"trade_for": "Card to take in its place"},
    "roll_call": {"here": "Who is here; the rest are away"},
    "set_condition": {"lift": "Take it away instead"},
    "spend": {"card": "To treat this card"},
    "stitch": {"use": "To do what", "target": "For whom", "ability": "Ability to refresh"},
    "take_time": {"card": "Problem"},
    "time_out": {"abilities": "Pools to refresh"},
    "withdraw": {"item": "What comes off"},
    "write_note": {
        "who": "Whose note",
        "text": "What it says",
        "on": "Pinned to",
        "note": "In place of this note",
        "private": "The other players do not see it",
    },
}


def label(do: str, field: str) -> str:
    return BY_COMMAND.get(do, {}).get(field) or ANYWHERE.get(field) or field.replace("_", " ").capitalize()


def short_label(do: str, field: str) -> str:
    """A field's label without its advice, to go in the middle of a sentence."""
    words = re.split("[;,:]", label(do, field))[0].removeprefix("Or ")
    return words[0].lower() + words[1:]
