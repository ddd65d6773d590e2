"""Sorts Foundry documents into actors, pack items and settings."""

from collections.abc import Iterator, Sequence

from coreclue.exchange.foundry import items
from coreclue.exchange.foundry.actors import Actor
from coreclue.exchange.foundry.documents import Node
from coreclue.exchange.import_result import MAX_NAME, ImportResult
from coreclue.model.errors import BadInput
from coreclue.model.names import find, shortened
from coreclue.model.ruleset import Harm, Weapon
from coreclue.rules.fights.arms import harm_of

_SETTINGS = ("longNotes", "personalDetails", "pcStats", "npcStats", "combatAbilities", "cardCategories")
_UNUSED = ("party", "equipment", "mwitem", "personaldetail")


def read_world(documents: Sequence[Node], result: ImportResult) -> None:
    nodes = [node for document in documents for node in _unpacked(document, result)]
    worlds = [node for node in nodes if not node.has("type") and any(map(node.has, _SETTINGS))]
    if len(worlds) > 1:
        raise BadInput(f"{worlds[1].place} is a second settings file. Import one world’s at a time.")
    settings = worlds[0] if worlds else Node({}, "")
    for node in nodes:
        if node.type in ("pc", "npc"):
            Actor(node, settings, result).read()
        elif node is not settings:
            _item(node, settings, result)
    if worlds and len(nodes) == 1:
        result.warn(
            settings.place,
            "these are a world’s settings. They label its actors’ notes and cards, and change nothing alone:"
            " import them together with the actors.",
        )


def _unpacked(node: Node, result: ImportResult) -> Iterator[Node]:
    """The document itself, or those inside it if it is a compendium export or an Adventure."""
    if node.has("type") or not (node.has("contents") or node.has("actors")):
        yield node
    elif node.text("entity") == "JournalEntry":
        raise BadInput(f"{node.place} holds journal entries. Paste their text into your mystery’s notes.")
    else:
        inside = [each for key in ("contents", "actors", "items") for each in node.children(key)]
        if not inside:
            result.warn(node.place, "it has no actors or items.")
        yield from inside


def _item(node: Node, settings: Node, result: ImportResult) -> None:
    if node.text("_key").startswith("!folders"):
        return
    if node.type not in (*items.ABILITY_TYPES, "weapon", "card", *_UNUSED):
        what = f'its type is "{shortened(node.text("type"), 40)}"' if node.type else 'it has no "type"'
        raise BadInput(f"{node.place} is not an INVESTIGATOR actor, item or settings file: {what}.")
    if not 0 < len(node.name) <= MAX_NAME:
        raise BadInput(f"{node.place}: this item needs a name, of at most {MAX_NAME} letters.")
    if node.type == "party":
        result.warn(node.place, "a party only points at its members. Export each of them.")
    elif node.type in _UNUSED:
        result.warn(
            node.place, "equipment and personal details come in only on an actor, so this is left out."
        )
    elif node.type == "weapon":
        _weapon(node, result)
    elif node.type == "card":
        items.learn_card(node, settings, result)
    elif node.payload.flag("isPushPool"):
        result.warn(node.place, "this counts Pushes, which Coreclue does itself in the games that have them.")
    else:
        items.learn_ability(node, result)
        items.question_spelling(node, result)


def _weapon(node: Node, result: ImportResult) -> None:
    rules, arm = result.ruleset, items.read_weapon(node, result.ruleset)
    harm: Harm = "bullet" if arm.gun else harm_of(rules, node.name) or "blunt"
    known = find(node.name, rules.weapons)
    if known and rules.weapons[known].damage != arm.damage:
        result.warn(
            node.place, f"its {arm.damage:+} replaces the {rules.weapons[known].damage:+} in these rules."
        )
    if arm.by_range:
        result.warn(node.place, f"its damage is read as {arm.damage:+}; Foundry also has {arm.by_range}.")
    result.weapons[node.name] = Weapon(arm.damage, rules.weapons[known].harm if known else harm)
