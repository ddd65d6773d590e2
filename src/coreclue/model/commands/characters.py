"""Commands that add, change and remove characters."""

from typing import Annotated

from coreclue.model.character import Harm
from coreclue.model.commands.base import (
    AbilityName,
    Command,
    Name,
    Number,
    Points,
    Positive,
    Several,
    Text,
    Who,
    pick,
)

WeaponAbilities = Annotated[dict[Name, AbilityName] | None, pick("internal")]
Defenses = Annotated[dict[Name, Points] | None, pick("internal")]
ArmorAgainst = Annotated[dict[Harm, Points] | None, pick("internal")]
# In place of those that they have.
Templates = Annotated[tuple[Name, ...] | None, pick("internal")]


class AddCharacter(Command, tag="add_character"):
    """Add an investigator"""

    name: Name
    abilities: dict[AbilityName, Points]
    pools: dict[AbilityName, Number] = {}
    armor: Points | Name = 0
    hit_threshold: Number | None = None
    weapons: dict[Name, Number] = {}
    description: Text = ""
    notes: Text = ""
    cards: tuple[Annotated[Name, pick("card")], ...] = ()
    templates: tuple[Annotated[Name, pick("template")], ...] = ()
    drive: Text = ""
    specialities: Annotated[dict[AbilityName, tuple[Name, ...]], pick("internal")] = {}
    # The investigator whose place they take.
    replaces: Who | None = None
    # `abilities` are the points bought: free ones are added, and any left over can be spent later.
    built: bool = False
    # How many regular players they were built for. It fixes their budget, whoever joins or dies later.
    group: Positive | None = None
    weapon_abilities: WeaponAbilities = None
    armor_against: ArmorAgainst = None
    defenses: Defenses = None
    lists: Annotated[dict[Name, tuple[Name, ...]], pick("internal")] = {}


class AddFoe(Command, tag="add_foe"):
    """Add a foe"""

    name: Name
    # Without abilities, what is left out comes from a stat block: this one, or the one with that name.
    stat_block: Annotated[Name, pick("internal")] | None = None
    abilities: dict[AbilityName, Points] | None = None
    pools: dict[AbilityName, Number] = {}
    armor: Points | Name | None = None
    hit_threshold: Number | None = None
    weapons: dict[Name, Number] | None = None
    minor: bool | None = None
    count: Positive = 1
    pattern: Annotated[tuple[Points, ...] | None, pick("internal")] = None
    attack_bonus: Number | None = None
    attacks: Positive | None = None
    alertness: Number | None = None
    stealth: Number | None = None
    description: Text | None = None
    notes: Text | None = None
    weapon_abilities: WeaponAbilities = None
    armor_against: ArmorAgainst = None
    defenses: Defenses = None
    # The scene that it waits in. Left out: the open one, unless the notes keep it for another.
    scene: Annotated[Name, pick("scene")] | None = None
    # The entry in the book that it stands for, which keeps its figures. Left out: the one with its name, if any.
    entry: Annotated[Name, pick("internal")] | None = None


class EditCharacter(Command, tag="edit_character"):
    """Change a character or foe"""

    who: Who
    name: Name | None = None
    # Only those named change; 0 removes one.
    abilities: dict[AbilityName, Points] = {}
    armor: Points | Name | None = None
    # 0 goes back to working it out from the rules.
    hit_threshold: Number | None = None
    weapons: dict[Name, Number] | None = None
    minor: bool | None = None
    hidden: bool | None = None
    # The GM's choice of their mental illnesses, in place of those rolled.
    illnesses: Annotated[tuple[Name, ...] | None, pick("internal")] = None
    drive: Text | None = None
    templates: Templates = None
    specialities: Annotated[dict[AbilityName, tuple[Name, ...]] | None, pick("internal")] = None
    pattern: Annotated[tuple[Points, ...] | None, pick("internal")] = None
    attack_bonus: Number | None = None
    attacks: Positive | None = None
    alertness: Number | None = None
    stealth: Number | None = None
    description: Text | None = None
    notes: Text | None = None
    weapon_abilities: WeaponAbilities = None
    armor_against: ArmorAgainst = None
    defenses: Defenses = None


class Rebuild(Command, tag="rebuild"):
    """Change a build"""

    players = True

    who: Who
    name: Name | None = None
    description: Text | None = None
    drive: Text | None = None
    templates: Templates = None
    # All the points bought, in place of those before. Free ones are added.
    abilities: Annotated[dict[AbilityName, Points] | None, pick("internal")] = None
    specialities: Annotated[dict[AbilityName, tuple[Name, ...]] | None, pick("internal")] = None
    # A starting Problem, or "" for none.
    problem: Annotated[Text | None, pick("internal")] = None


class RemoveCharacter(Command, tag="remove_character"):
    """Remove a character or foe"""

    who: Who | Several


class Adjust(Command, tag="adjust"):
    """Raise or lower a pool"""

    who: Who
    ability: AbilityName
    by: Number


class SetCondition(Command, tag="set_condition"):
    """Give or lift a condition"""

    who: Who
    condition: Annotated[Name, pick("condition")]
    lift: bool = False


class Spotlight(Command, tag="spotlight"):
    """Note that someone has had the spotlight"""

    who: Who
