"""The game's rules, as the GM's controls need them."""

from functools import lru_cache
from typing import Literal

import msgspec

from coreclue.model.names import alphabetical
from coreclue.model.ruleset import Ability, Incident, Ruleset, Template
from coreclue.model.switches import labels
from coreclue.model.system import System
from coreclue.model.value import Document
from coreclue.rules.fights import defenses
from coreclue.views.base import View


class LossTest(View):
    """A track that is tested against a loss, with its table."""

    ability: str
    paradox: bool
    incidents: dict[str, Incident]


class SwitchView(View):
    """An optional rule that this game has. The fields are those of its `Label`."""

    name: str
    group: str
    label: str
    zero: str
    most: int
    options: dict[str, str]


class RulesView(View):
    name: str
    # It changes whenever the rules do.
    version: str
    game: Literal["standard", "quickshock", "one-2-one"]
    # The screens ask this what the game has, and never test `game`.
    system: System
    abilities: list[Ability]
    daily: list[str]
    # By ability, the others whose points she may allow on its tests.
    helped_by: dict[str, tuple[str, ...]]
    catalogue: list[str]
    health: list[str]
    loss_tests: list[LossTest]
    conditions: dict[str, str]
    illnesses: tuple[str, ...]
    armor: list[str]
    # The names of a sheet's figures against other kinds of attack.
    defenses: list[str]
    weapons: list[str]
    guns: list[str]
    # The abilities of a close-up fight and of a shoot-out.
    close_up: str
    shooting: str
    # The ability of a chase on foot.
    on_foot: str
    # The usual Lead, the one that gets away, and the usual Difficulty.
    chase: dict[str, int]
    templates: dict[str, Template]
    # What the editor starts from.
    new_character: dict[str, int]
    new_foe: dict[str, int]
    switches: dict[str, bool | int | str]
    optional_rules: list[SwitchView]
    challenge_tables: list[str]


def _optional_rules(ruleset: Ruleset) -> list[SwitchView]:
    from_the_ruleset = {"challenge_table": {name: name for name in ruleset.quickshock.challenge_tables}}
    return [
        SwitchView(name, it.group, it.text, it.zero, it.most, from_the_ruleset.get(name, it.options))
        for name, it in labels().items()
        if it.applies(ruleset.system)
    ]


@lru_cache(maxsize=64)
def rules_view(rules: Document[Ruleset]) -> RulesView:
    ruleset, roles = rules.value, rules.value.roles
    health = [track.ability for role, track in ruleset.tracks.items() if role == "health"]
    attacked = [ruleset.tracks[role].ability for role in ruleset.defenses]
    return RulesView(
        name=ruleset.name,
        version=rules.digest,
        game=ruleset.game,
        system=ruleset.system,
        close_up=ruleset.ability(roles.melee).name,
        shooting=ruleset.ability(roles.shooting).name,
        on_foot=ruleset.ability(roles.dodge).name,
        chase={name: getattr(ruleset.chase, name) for name in ("lead", "away", "difficulty")},
        abilities=sorted(
            map(ruleset.ability, ruleset.abilities), key=lambda ability: alphabetical(ability.name)
        ),
        daily=[ruleset.ability(name).name for name in roles.daily_refresh],
        helped_by={
            each.name: each.helped_by
            for each in ruleset.catalogue
            if each.helped_by and not ruleset.switches.pushes
        },
        catalogue=sorted(ruleset.spellings(), key=alphabetical),
        health=health,
        loss_tests=[
            LossTest(ruleset.ability(track.ability).name, role == "chronal", track.incidents)
            for role, track in ruleset.tracks.items()
            if track.bands and role != "health"
        ],
        conditions={key: condition.label for key, condition in ruleset.conditions.items()},
        illnesses=ruleset.illnesses,
        armor=list(ruleset.armor),
        defenses=defenses.figure_names(ruleset),
        weapons=[name for name, weapon in ruleset.weapons.items() if not weapon.ability],
        guns=[name for name, weapon in ruleset.weapons.items() if weapon.harm == "bullet"],
        templates=ruleset.templates,
        new_character={track.ability: 8 for track in ruleset.tracks.values()}
        | {roles.dodge: 1 if ruleset.system.dice_ratings else 4},
        new_foe=dict.fromkeys((roles.dodge, *health, *attacked, roles.melee), 6),
        switches=msgspec.structs.asdict(ruleset.switches),
        optional_rules=_optional_rules(ruleset),
        challenge_tables=list(ruleset.quickshock.challenge_tables),
    )
