"""Commands for cards, Pushes, QuickShock and One-2-One."""

from typing import Annotated, Literal

from coreclue.model.commands.base import AbilityName, Command, Name, Number, Points, Several, Text, Who, pick
from coreclue.model.commands.rolls import HeldCard
from coreclue.model.effect import Outcome
from coreclue.model.value import Value

CardTitle = Annotated[Name, pick("card")]
Objective = Annotated[Name, pick("objective")]


class GiveCard(Command, tag="give_card"):
    """Deal a card"""

    who: Who
    card: CardTitle
    # For each [[blank]] on it, her setting's name.
    blanks: Annotated[dict[Name, Name], pick("internal")] = {}


class RemoveCard(Command, tag="remove_card"):
    """Remove or trade a card"""

    who: Who
    card: HeldCard
    trade_for: CardTitle | None = None


class UseCard(Command, tag="use_card"):
    """Use a card, or say that what it waits for has happened"""

    players = True

    who: Who
    card: HeldCard
    # Counting from 1, where it offers several things.
    option: Points | None = None
    # As the screen showed it, so that a late tap cannot land on something else.
    label: Annotated[Text, pick("internal")] | None = None


class SetFact(Command, tag="set_fact"):
    """Say whether a card's circumstance holds"""

    players = True

    who: Who
    card: HeldCard
    fact: Annotated[Text, pick("fact")] | None = None
    holds: bool = True


class Push(Command, tag="push", rename={"patient": "for"}):
    """Make a Push"""

    players = True

    who: Who
    # Left out: a convenient fact or a Lucky Break, which an Edge can also buy.
    ability: AbilityName | None = None
    edge: HeldCard | None = None
    patient: Who | None = None
    card: HeldCard | None = None


class GivePush(Command, tag="give_push"):
    """Give or return a Push"""

    who: Who
    # Below 0, it takes that many away.
    by: Number = 1


class Hazard(Command, tag="hazard"):
    """Call a hazard"""

    who: Who | Several
    hazard: Annotated[Name, pick("hazard")] | None = None
    spend: Points | None = None
    # They have had their chance to avoid it.
    unavoidable: bool = False
    # These make one up, or change a listed one.
    ability: AbilityName | None = None
    difficulty: Number | None = None
    minor: CardTitle | None = None
    major: CardTitle | None = None


class Support(Value, rename={"helps": "for"}):
    ability: AbilityName
    spend: Points = 0
    helps: Who | None = None


class QuickFight(Command, tag="quick_fight"):
    """Start a QuickShock fight"""

    game_needed = "quickshock"

    objective: Objective
    # A foe, or a class from the challenge table. The next four make one up, or change its figures.
    foe: Annotated[Name, pick("foe")] | None = None
    difficulty: Number | None = None
    toll: Points | None = None
    minor: CardTitle | None = None
    major: CardTitle | None = None
    # Left out: everyone in `who` is asked.
    spends: dict[Who, Points] | None = None
    supports: Annotated[dict[Who, Support], pick("internal")] = {}
    who: Several = ()
    # The foe's adjustments that apply: how many times, or to whom.
    adjustments: Annotated[dict[Name, Points | Several], pick("internal")] = {}
    # Added to the Difficulty, and to each Fighting roll.
    harder: Number = 0
    bonus: Number = 0
    # Absent through no choice of their own.
    waive: Several = ()
    # For those who arrive in waves.
    order: Several = ()


class PlanFight(Command, tag="plan_fight"):
    """Call a test to plan an attack or a defence"""

    game_needed = "quickshock"

    who: Who
    site: Literal["civilian", "military", "ultra-secure"] = "civilian"
    defending: bool = False
    # A defender makes a Push for a bonus to the roll.
    push: bool = False
    spend: Points | None = None


class ChangeObjective(Command, tag="change_objective"):
    """Change the objective of a fight that they have won"""

    game_needed = "quickshock"

    objective: Objective


class Brawl(Command, tag="brawl"):
    """Start a fight between investigators"""

    game_needed = "quickshock"

    # Each with their weapon.
    aggressors: Annotated[dict[Who, Name], pick("internal")]
    defenders: Annotated[dict[Who, Name], pick("internal")]
    attack: Objective
    defence: Objective
    # Above 0 the defenders are at a disadvantage; below, the aggressors.
    advantage: Number = 0
    compelled: bool = False
    spends: dict[Who, Points] | None = None


class HunkerDown(Command, tag="hunker_down"):
    """Hunker down"""

    players = True

    who: Who
    difficulty: Number | None = None
    spend: Points | None = None


class Challenge(Command, tag="challenge"):
    """Call a Challenge"""

    game_needed = "one-2-one"

    who: Who
    # A Challenge in her notes; anything else given changes it.
    written: Annotated[Name, pick("challenge")] | None = None
    ability: AbilityName | None = None
    advance: Number | None = None
    hold: Number | None = None
    # Or a row of the difficulty table.
    stakes: Annotated[Name, pick("stakes")] | None = None
    gains: Annotated[dict[Outcome, CardTitle], pick("internal")] = {}
    next_test: Annotated[dict[Outcome, Number], pick("internal")] = {}
    extra_problem: CardTitle | None = None
    edge: HeldCard | None = None
    modifier: Number = 0
    # A row of the Stability table, which marks the Problems that the Challenge deals.
    incident: Annotated[Name, pick("internal")] | None = None
    # It resists a spell, so Magic is rolled if it has more dice.
    spell: bool = False


class TakeTime(Command, tag="take_time"):
    """Take Time against a Problem"""

    game_needed = "one-2-one"

    players = True

    who: Who
    card: HeldCard


class Counter(Command, tag="counter"):
    """Counter a Problem"""

    game_needed = "one-2-one"

    who: Who
    card: HeldCard
    # What it costs, if anything.
    push: AbilityName | None = None
    edge: HeldCard | None = None


class RevealTraining(Command, tag="reveal_training"):
    """Reveal training with a vehicle or a machine"""

    game_needed = "one-2-one"

    players = True

    who: Who
    ability: AbilityName
    name: Name


class PlayReaction(Command, tag="play_reaction"):
    """Play an Antagonist Reaction from your table"""

    # Its trigger as written, or its id.
    reaction: Name


class DismissReactions(Command, tag="dismiss_reactions"):
    """Dismiss the Antagonist Reactions that are due"""


class Improve(Command, tag="improve"):
    """Improve an ability"""

    players = True

    who: Who
    ability: AbilityName
    # A way of winning people over that the player has made up.
    custom: bool = False


class SetSwitch(Command, tag="set_switch"):
    """Change an optional rule"""

    switch: Annotated[Name, pick("switch")]
    value: bool | Points | Name
