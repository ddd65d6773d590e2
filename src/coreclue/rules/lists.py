"""The named lists on a sheet: what they hold, and what drawing on an entry or losing one does."""

from coreclue.model.character import Character, Sheet
from coreclue.model.commands.setting import EditList
from coreclue.model.errors import Refusal
from coreclue.model.events import CharacterNoted
from coreclue.model.names import did_you_mean, find, listed, tidy
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import NamedList
from coreclue.model.state import State
from coreclue.rules import changes, conditions
from coreclue.rules.evolve import without
from coreclue.rules.play import Play, perform

MOST_ENTRIES = 100
Entries = dict[str, tuple[str, ...]]


def lists_of(ruleset: Ruleset, sheet: Sheet) -> dict[str, NamedList]:
    """The game's lists, then any that the sheet brought from another game. Those do nothing."""
    brought = {name: NamedList() for name in (*sheet.lists, *sheet.lost) if name not in ruleset.lists}
    return ruleset.lists | brought


def room(ruleset: Ruleset, sheet: Sheet, rules: NamedList) -> int | None:
    """How many entries it holds for them, or None if there is no limit."""
    if not rules.ability:
        return rules.most or None
    earned = -(-sheet.rating(ruleset, rules.ability) // rules.points_each)
    return min(earned, rules.most or earned)


def all_lost(sheet: Sheet, name: str) -> bool:
    return bool(sheet.lost.get(name)) and not sheet.lists.get(name)


def unsupported(ruleset: Ruleset, sheet: Sheet, ability: str) -> bool:
    """Whether they have lost the whole of a list that this pool needs if it is to be refilled between cases."""
    return any(
        rules.refills and ruleset.same(rules.refills, ability) and all_lost(sheet, name)
        for name, rules in ruleset.lists.items()
    )


def _used(state: State, character: Character, name: str) -> str:
    return f"drew on {name} {character.id} in session {state.session}"


def cannot_use(state: State, character: Character, name: str) -> str | None:
    if _used(state, character, name) in state.case.flags:
        return f"{character.name} has drawn on their {name} in this session already."
    if state.fight or state.quick:
        return "That takes a quiet moment, and a fight is going on."
    return conditions.cannot(state.ruleset, character)


def _with(entries: Entries, name: str, entry: str, present: bool) -> Entries:
    kept = tuple(each for each in entries.get(name, ()) if each != entry) + (entry,) * present
    return entries | {name: kept} if kept else without(entries, name)


def _put(play: Play, who: str, name: str, entry: str, held: bool = False, lost: bool = False) -> None:
    sheet = play[who]
    play.emit(
        CharacterNoted(
            who, lists=_with(sheet.lists, name, entry, held), lost=_with(sheet.lost, name, entry, lost)
        )
    )


@perform.register
def edit_list(command: EditList, play: Play) -> None:
    character, action = play.actor(command.who), command.action
    known = lists_of(play.ruleset, character)
    if not (name := find(command.list, known)):
        hint = did_you_mean(command.list, known) or (f" It has {listed(list(known))}." if known else "")
        raise Refusal("unknown_list", f'A sheet in this game has no list called "{command.list}".{hint}')
    if action == "add":
        _add(play, character, name, known[name], tidy(command.entry))
        return
    held, lost = character.lists.get(name, ()), character.lost.get(name, ())
    # What has been lost in the story is the GM's to give back or strike out.
    if not play.by_gm and (action in ("lose", "restore") or find(command.entry, lost)):
        raise Refusal("forbidden", "Only the GM says what is lost, or won back.")
    among = {"restore": lost, "erase": (*held, *lost)}.get(action, held)
    if not (entry := find(command.entry, among)):
        where = f"{character.name}’s {'lost ' * (action == 'restore')}{name}"
        raise Refusal(
            "unknown_entry", f'"{command.entry}" is not among {where}.{did_you_mean(command.entry, among)}'
        )
    if action == "use":
        _use(play, character, name, known[name], entry)
        return
    verb = {"lose": "loses", "restore": "wins back", "erase": "rubs out"}[action]
    play.tell(character.id, f"{character.name} {verb} one of their {name}: {entry}.")
    _put(play, character.id, name, entry, held=action == "restore", lost=action == "lose")
    if action == "lose":
        changes.apply(play, character.id, known[name].lose, secretly=character.foe)
        if all_lost(play[character.id], name):
            changes.apply(play, character.id, known[name].lose_all, secretly=character.foe)


def _add(play: Play, character: Character, name: str, rules: NamedList, entry: str) -> None:
    held, lost = character.lists.get(name, ()), character.lost.get(name, ())
    if twin := find(entry, (*held, *lost)):
        raise Refusal("name_taken", f'"{twin}" is on {character.name}’s {name} already.')
    if len(held) + len(lost) >= MOST_ENTRIES:
        raise Refusal("table_full", f"A list holds at most {MOST_ENTRIES} entries. Rub some out first.")
    # A lost entry keeps its place, so a player cannot simply write in another.
    if (most := room(play.ruleset, character, rules)) is not None and len(held) + len(lost) >= most:
        why = (
            f"{character.name}’s {rules.ability} allows {most}" if rules.ability else f"A sheet holds {most}"
        )
        play.object("no_room", f"{why} in {name}, counting any that are lost. The GM can allow more.")
    play.tell(character.id, f"{character.name} adds to their {name}: {entry}.")
    _put(play, character.id, name, entry, held=True)


def _use(play: Play, character: Character, name: str, rules: NamedList, entry: str) -> None:
    if rules.use is None:
        raise Refusal("not_in_ruleset", f"Drawing on {name} does nothing in this game.")
    play.object("cannot_act", cannot_use(play.state, character, name))
    play.flag(_used(play.state, character, name))
    play.tell(character.id, f"{character.name} draws on one of their {name}: {entry}.")
    changes.apply(play, character.id, rules.use, secretly=character.foe)
