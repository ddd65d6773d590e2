"""Changing the game itself: its switches and its abilities."""

import msgspec

from coreclue.model.commands.cards import SetSwitch
from coreclue.model.commands.standard import SetAbility
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterSet, PushesChanged, Remark, RulesetChosen
from coreclue.model.names import did_you_mean, find, listed, tidy
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.model.switches import Switches, labels
from coreclue.model.value import Document
from coreclue.rules.play import Play, perform


@perform.register
def set_switch(command: SetSwitch, play: Play) -> None:
    ruleset, value, name = play.ruleset, command.value, command.switch
    if name not in Switches.__struct_fields__:
        raise Refusal(
            "unknown_switch", f'No switch is called "{name}".{did_you_mean(name, Switches.__struct_fields__)}'
        )
    label = labels()[name]
    if name == "challenge_table":
        value = _challenge_table(ruleset, str(value))
    try:
        switches = msgspec.convert(msgspec.structs.asdict(ruleset.switches) | {name: value}, Switches)
    except msgspec.ValidationError:
        raise Refusal("malformed", f"“{label.text}” cannot be set to “{value}”.") from None
    if not switches.pushes and not ruleset.system.investigative_ratings:
        raise Refusal("malformed", "This game cannot be played without Pushes.")
    play.emit(RulesetChosen(Document(ruleset.but(switches=switches))))
    setting = ("on" if value else "off") if isinstance(value, bool) else value
    play.say(f"A rule changes: {name.replace('_', ' ')} is now {setting}.")
    if switches.pushes != ruleset.switches.pushes:
        for character in play.state.party:
            play.emit(PushesChanged(character.id, switches.pushes, told=False))


def _challenge_table(ruleset: Ruleset, name: str) -> str:
    tables = list(ruleset.quickshock.challenge_tables)
    if not tables:
        raise Refusal("malformed", "This game has no challenge tables.")
    if found := find(name, tables):
        return found
    raise Refusal("malformed", f"The challenge table is one of {listed(tables, 'or')}.")


@perform.register
def set_ability(command: SetAbility, play: Play) -> None:
    """Adds, changes or removes an ability. A renamed one still answers to its old name, for notes and cards."""
    ruleset = play.ruleset
    old = ruleset.known(command.ability) or Ability(tidy(command.ability))
    for name in filter(None, (command.rename, command.alias)):
        if (other := ruleset.known(name)) and other != old:
            raise Refusal("name_taken", f'"{name}" means {other.name} already.')
    new = old.but(**command.given("kind", "category", "description"), name=tidy(command.rename or old.name))
    aliases = (*old.aliases, old.name, tidy(command.alias or old.name))
    new = new.but(aliases=tuple(alias for alias in dict.fromkeys(aliases) if alias != new.name))
    daily = ruleset.roles.daily_refresh
    if command.refreshes:
        new = new.but(never_refreshes=command.refreshes == "never")
        daily = tuple(name for name in daily if not ruleset.same(name, old.name))
        if command.refreshes == "day":
            daily = (*daily, new.name)
    others = tuple(name for name in ruleset.abilities if not ruleset.same(name, old.name))
    changed = ruleset.but(
        catalogue=(*(_following(each, old, new) for each in ruleset.catalogue if each != old), new),
        abilities=others if command.remove else (*others, new.name),
        roles=ruleset.roles.but(daily_refresh=daily),
    )
    play.emit(RulesetChosen(Document(changed)))
    play.emit(
        Remark(
            "secret",
            f"{new.name} is {'no longer' if command.remove else 'now'} one of the game’s {new.kind} abilities.",
        )
    )
    if new.name != old.name:
        _rename_on_sheets(play, ruleset, old.name, new.name)


def _following(ability: Ability, old: Ability, new: Ability) -> Ability:
    """An ability that fell back on one that has been renamed falls back on the new name too."""
    follows = old.name in ability.falls_back_on and new.name not in ability.falls_back_on
    return ability.but(falls_back_on=(*ability.falls_back_on, new.name)) if follows else ability


def _rename_on_sheets(play: Play, before: Ruleset, old: str, new: str) -> None:
    for character in list(play.state.characters.values()):
        if own := character.own(before, old):
            ratings = {new if name == own else name: points for name, points in character.ratings.items()}
            pools = {new if name == own else name: points for name, points in character.pools.items()}
            play.emit(CharacterSet(character.but(ratings=ratings, pools=pools)))
