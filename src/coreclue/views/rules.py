"""The game's rules, as the GM's controls need them."""

from functools import lru_cache
from typing import Literal

import msgspec

from coreclue.model.ruleset import Ability, Incident, Ruleset
from coreclue.model.value import Document
from coreclue.views.base import View


class LossTest(View):
    """A track that is tested against a loss, with its table."""

    ability: str
    paradox: bool
    incidents: dict[str, Incident]


class RulesView(View):
    name: str
    # It changes whenever the rules do.
    version: str
    game: Literal["standard", "quickshock", "one-2-one"]
    abilities: list[Ability]
    daily: list[str]
    catalogue: list[str]
    health: list[str]
    loss_tests: list[LossTest]
    conditions: dict[str, str]
    armor: list[str]
    weapons: list[str]
    guns: list[str]
    # What the editor starts from.
    new_character: dict[str, int]
    new_foe: dict[str, int]
    switches: dict[str, bool | int | str]
    challenge_tables: list[str]


@lru_cache(maxsize=64)
def rules_view(rules: Document[Ruleset]) -> RulesView:
    ruleset, roles = rules.value, rules.value.roles
    health = [track.ability for role, track in ruleset.tracks.items() if role == "health"]
    return RulesView(
        name=ruleset.name,
        version=rules.digest,
        game=ruleset.game,
        abilities=sorted(map(ruleset.ability, ruleset.abilities), key=lambda ability: ability.name),
        daily=[ruleset.ability(name).name for name in roles.daily_refresh],
        catalogue=sorted(ruleset.spellings()),
        health=health,
        loss_tests=[
            LossTest(ruleset.ability(track.ability).name, role == "chronal", track.incidents)
            for role, track in ruleset.tracks.items()
            if track.bands and role != "health"
        ],
        conditions={key: condition.label for key, condition in ruleset.conditions.items()},
        armor=list(ruleset.armor),
        weapons=list(ruleset.weapons),
        guns=[name for name, weapon in ruleset.weapons.items() if weapon.harm == "bullet"],
        new_character={track.ability: 8 for track in ruleset.tracks.values()}
        | {roles.dodge: 1 if ruleset.system.dice_ratings else 4},
        new_foe=dict.fromkeys((roles.dodge, *health, roles.melee), 6),
        switches=msgspec.structs.asdict(ruleset.switches),
        challenge_tables=list(ruleset.quickshock.challenge_tables),
    )
