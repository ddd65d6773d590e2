"""The GM's direct overrides of a pool, a condition or the spotlight."""

from coreclue.model.commands import characters as c
from coreclue.model.events import (
    Marked,
    Remark,
)
from coreclue.model.names import look_up
from coreclue.rules import illness, pools
from coreclue.rules.play import Play, perform


@perform.register
def adjust(command: c.Adjust, play: Play) -> None:
    character = play.named(command.who)
    ability = play.ability(character, command.ability)
    pools.change_pool(play, character.id, ability, command.by, "adjust")
    # Health that she takes off by hand is no older wound, so a medic can mend it.
    before = character.pool(play.ruleset, ability)
    if play.ruleset.track_of(ability) == "health" and before > character.marks.get("health_before", before):
        play.emit(Marked(character.id, "health_before", before))
    if play[character.id].has("mentally_ill") and not (character.has("mentally_ill") or character.illnesses):
        illness.after_loss(play, character.id, before)


@perform.register
def set_condition(command: c.SetCondition, play: Play) -> None:
    keys = {name: key for key, known in play.ruleset.conditions.items() for name in (known.label, key)}
    key = look_up(command.condition, keys, "condition")
    pools.set_condition(play, play.named(command.who).id, key, not command.lift)


@perform.register
def spotlight(command: c.Spotlight, play: Play) -> None:
    character = play.named(command.who)
    play.spotlight(character.id)
    play.emit(Remark("secret", f"{character.name} has had the spotlight."))
