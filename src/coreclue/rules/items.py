"""Possessions: gaining them, changing them, handing them over and using them up."""

from coreclue.model.character import Character
from coreclue.model.commands.items import AddItem, EditItem, GiveItem, UseItem
from coreclue.model.errors import Refusal
from coreclue.model.events import ItemsChanged
from coreclue.model.item import MOST_ITEMS, MOST_OF_ONE, Item, with_item
from coreclue.model.names import did_you_mean, find, tidy
from coreclue.rules import attendance, conditions
from coreclue.rules.play import Play, perform


def _held(owner: Character, name: str) -> Item:
    known = {item.name: item for item in owner.items} | {item.key: item for item in owner.items}
    if found := find(name, reversed(known)):
        return known[found]
    raise Refusal("not_held", f'{owner.name} has no "{name}".{did_you_mean(name, known)}')


def _owner(play: Play, name: str) -> Character:
    """The GM can go through anyone's pockets, but a player must be in play to use their own."""
    owner = play.actor(name)
    play.object("cannot_act", None if play.by_gm else attendance.out_of_reach(play.state, owner))
    return owner


def _gain(play: Play, who: str, item: Item, line: str = "") -> None:
    items = with_item(play[who].items, item)
    if len(items) > MOST_ITEMS or any(each.count > MOST_OF_ONE for each in items):
        raise Refusal(
            "too_many",
            f"Nobody carries more than {MOST_ITEMS} things, or {MOST_OF_ONE:,} of one. Put the figure in its notes.",
        )
    play.emit(ItemsChanged(who, items, line))


def _take(play: Play, owner: Character, item: Item, count: int) -> Item:
    """Takes so many of an item from them, and returns those."""
    if count > item.count:
        raise Refusal("not_enough", f"{owner.name} has only {item.label}, and cannot part with {count}.")
    left = (each.but(count=each.count - count) if each is item else each for each in owner.items)
    play.emit(ItemsChanged(owner.id, tuple(each for each in left if each.count)))
    return item.but(count=count, pledged=0)


@perform.register
def add_item(command: AddItem, play: Play) -> None:
    owner = _owner(play, command.who)
    if command.ability and not play.by_gm:
        raise Refusal("forbidden", "Only the GM gives a dedicated pool.")
    if command.ability and play.ruleset.system.dice_ratings:
        raise Refusal("not_in_ruleset", "This game has no points to spend. Deal an Edge instead.")
    ability = play.ability(owner, command.ability) if command.ability else ""
    item = Item(tidy(command.name), command.count, command.notes.strip(), ability)
    _gain(play, owner.id, item, f"{owner.name} gains {item.label}.")


@perform.register
def edit_item(command: EditItem, play: Play) -> None:
    owner = _owner(play, command.who)
    item = _held(owner, command.item)
    changed = item.but(**command.given("count", "notes"), name=tidy(command.name or item.name))
    if item.ability and not play.by_gm and (changed.count > item.count or changed.name != item.name):
        raise Refusal("forbidden", "Only the GM adds to a dedicated pool, or changes what it is for.")
    if find(changed.key, (each.key for each in owner.items if each is not item)):
        raise Refusal("name_taken", f"{owner.name} has {changed.key} already. Choose another name.")
    items = (changed if each is item else each for each in owner.items)
    line = f"now has {changed.label}" if changed.count else f"no longer has {item.label}"
    play.emit(ItemsChanged(owner.id, tuple(each for each in items if each.count), f"{owner.name} {line}."))


@perform.register
def use_item(command: UseItem, play: Play) -> None:
    owner = _owner(play, command.who)
    item = _held(owner, command.item)
    used, left = _take(play, owner, item, command.count), item.count - command.count
    verb = "spends" if item.ability else "uses up"
    play.tell(owner.id, f"{owner.name} {verb} {used.label}{f', and has {left} left' if left else ''}.")


@perform.register
def give_item(command: GiveItem, play: Play) -> None:
    giver, taker = _owner(play, command.who), play.named(command.to)
    if giver.id == taker.id:
        raise Refusal("malformed", f"{giver.name} has it already. Choose someone else.")
    gone = conditions.gone(play.ruleset, taker)
    play.object("cannot_act", f"{taker.name} is out of play, and can be given nothing." if gone else None)
    item = _held(giver, command.item)
    given = _take(play, giver, item, command.count or item.count)
    _gain(play, taker.id, given)
    if giver.hidden:
        play.tell(taker.id, f"{taker.name} gains {given.label}.")
    elif taker.hidden:
        play.tell(giver.id, f"{giver.name} no longer has {given.label}.")
    else:
        play.tell(taker.id if giver.foe else giver.id, f"{giver.name} hands {given.label} to {taker.name}.")
