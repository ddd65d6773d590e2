"""What a player adds to their own sheet in play: contacts, covers and situational modifiers."""

from coreclue.model.commands.standard import AddModifier, Assign
from coreclue.model.effect import Card, Condition, Rule
from coreclue.model.errors import Refusal
from coreclue.model.events import RatingChanged
from coreclue.model.names import listed, tidy
from coreclue.model.ruleset import Ruleset
from coreclue.rules import attendance, pools
from coreclue.rules.effects import hand
from coreclue.rules.play import Play, perform


def fills_stores(ruleset: Ruleset, ability: str) -> bool:
    """Whether its points can be put into a contact or cover."""
    return ruleset.ability(ability).never_refreshes and ": " not in ability


@perform.register
def assign(command: Assign, play: Play) -> None:
    character = play.actor(command.who)
    play.object("cannot_act", attendance.absence(play.state, character))
    ability = play.ability(character, command.ability)
    if not fills_stores(play.ruleset, ability):
        raise Refusal("wrong_choice", f"{ability} is not an ability whose points go into contacts or covers.")
    store = character.own(play.ruleset, f"{ability}: {command.name}") or f"{ability}: {tidy(command.name)}"
    pools.pay(play, character.id, ability, command.points)
    play.emit(RatingChanged(character.id, store, play.rating(character.id, store) + command.points))
    pools.change_pool(play, character.id, store, command.points, "case")


@perform.register
def add_modifier(command: AddModifier, play: Play) -> None:
    """Deals a modifier as a perk, which they switch on when it applies."""
    character = play.actor(command.who)
    if not command.by or not (command.when or command.abilities):
        raise Refusal("malformed", "Give the modifier a size, and say when it applies or to which abilities.")
    if not command.when and not play.by_gm:
        raise Refusal("forbidden", "Only the GM can give a boost.")
    abilities = tuple(play.ability(character, name) for name in command.abilities)
    sought = tuple(name for name in abilities if play.ruleset.ability(name).investigative)
    when = Condition(fact=tidy(command.when)) if command.when else None
    rules = [Rule(refund=abs(command.by), of=sought, when=when)] if sought else []
    tested = tuple(name for name in abilities if name not in sought)
    if tested or not abilities:
        rules.append(Rule(modify=command.by, of=tested, when=when))
    title = tidy(command.when).capitalize() if command.when else f"Boosted {listed(abilities)}"
    hand.deal(play, character.id, Card(title, "perk", tuple(rules), continuity=True))
