"""Adding, changing and removing characters."""

from collections.abc import Iterable
from itertools import count

from coreclue.model.book import Fate
from coreclue.model.character import Character, Sheet
from coreclue.model.commands import characters as c
from coreclue.model.errors import Refusal
from coreclue.model.events import (
    CharacterRemoved,
    CharacterSet,
    EffectLost,
    FateNoted,
    FightChanged,
    QuickFightChanged,
    RatingChanged,
    Remark,
)
from coreclue.model.names import did_you_mean, find, fold, tidy
from coreclue.rules import attendance, building, conditions, counters, figures, pools
from coreclue.rules.effects import hand
from coreclue.rules.evolve import without
from coreclue.rules.fights import arms, defenses
from coreclue.rules.play import Play, perform
from coreclue.rules.quickshock import kits
from coreclue.rules.scenes import scene_called
from coreclue.rules.timers import clear_timers

_WRITTEN = (
    "armor",
    "hit_threshold",
    "weapons",
    "minor",
    "description",
    "notes",
    "drive",
    "specialities",
    "templates",
    "pattern",
    "attack_bonus",
    "attacks",
    "alertness",
    "stealth",
    "weapon_abilities",
    "armor_against",
)


@perform.register
def add_character(command: c.AddCharacter, play: Play) -> None:
    earlier = play.named(command.replaces) if command.replaces else None
    sheet = Sheet(command.name, command.abilities, command.pools, starting_cards=command.cards).but(
        **command.given(*_WRITTEN)
    )
    sheet = sheet.but(lists=command.lists, defenses=defenses.spelt(play.ruleset, command.defenses or {}))
    play.object("kit_taken", kits.objection(play.state, sheet))
    if command.built:
        make_way(play, sheet.name)
    add(play, building.with_free_points(play.ruleset, sheet) if command.built else sheet)
    if command.built:
        play.mark(play.named(command.name).id, "banking", 1)
    play.mark(play.named(command.name).id, "group", command.group)
    if earlier:
        play.mark(play.named(command.name).id, "budget", building.replacement_budget(play.ruleset, earlier))


def make_way(play: Play, name: str) -> None:
    """Renames an unseen foe that has this name, so that a refusal cannot give it away to a player."""
    for foe in list(play.state.characters.values()):
        if foe.hidden and fold(foe.name) == fold(name):
            play.emit(CharacterSet(foe.but(name=f"{foe.name} ({foe.id.replace('-', ' ')})")))


@perform.register
def add_foe(command: c.AddFoe, play: Play) -> None:
    name, written = tidy(command.name), command.abilities is None
    entry = figures.entry_behind(play, command)
    sheet = (
        figures.sheet_for(play, command, entry) or _stat_block(play, name, command.stat_block)
        if command.abilities is None
        else Sheet(name, command.abilities)
    )
    sheet = sheet.but(pools=sheet.pools | command.pools, **command.given(*_WRITTEN))
    sheet = sheet.but(defenses=sheet.defenses | defenses.spelt(play.ruleset, command.defenses or {}))
    sheet = figures.as_known(play, sheet)
    scene = (
        scene_called(play.state, command.scene).id if command.scene else attendance.home_of(play.state, name)
    )
    taken = {fold(character.name) for character in play.state.characters.values()}
    # A second helping of a written foe is numbered, since she had no chance to name it.
    if command.count == 1 and not (written and fold(sheet.name) in taken):
        add(play, sheet, foe=True, scene=scene)
        figures.link(play, entry, play.named(sheet.name).id)
        return
    names = (f"{sheet.name} {number}" for number in count(1) if fold(f"{sheet.name} {number}") not in taken)
    for _ in range(command.count):
        add(play, sheet.but(name=next(names)), foe=True, scene=scene)


def _stat_block(play: Play, name: str, id: str | None) -> Sheet:
    sheets = play.ruleset.stat_blocks | {
        block.sheet.name: block.sheet for block in play.state.mystery.foes if id in (None, block.id)
    }
    if found := find(name, sheets):
        return sheets[found]
    hint = did_you_mean(name, sheets) or " Give it some abilities to make one up."
    raise Refusal("unknown_foe", f'There is no stat block for "{name}".{hint}')


def add(play: Play, sheet: Sheet, foe: bool = False, scene: str = "") -> None:
    """Adds a character with the numbers as given. A foe starts unseen."""
    name = free_name(play, sheet.name)
    sheet = defenses.apart_from_ratings(play.ruleset, sheet)
    lists = {find(each, play.ruleset.lists) or each: entries for each, entries in sheet.lists.items()}
    sheet = sheet.but(lists={each: entries for each, entries in lists.items() if entries})
    _check_templates(play, sheet.templates)
    ratings = _spelt(play, name, sheet.ratings)
    started = Sheet(name, ratings)
    given = {
        started.own(play.ruleset, a) or a: points for a, points in _spelt(play, name, sheet.pools).items()
    }
    for ability, points in given.items():
        if points < 0 and not play.ruleset.goes_below_zero(ability):
            raise Refusal("malformed", f"{name}’s {ability} pool cannot be below 0.")
    character = Character(
        id=play.number("foe" if foe else "pc"),
        name=name,
        ratings=dict.fromkeys(given, 0) | ratings,
        pools=ratings | given,
        foe=foe,
        hidden=foe,
        scene=scene,
        spotlight=play.now,
        pushes=0 if foe else play.ruleset.switches.pushes,
    ).but(
        **{
            field: getattr(sheet, field)
            for field in Sheet.__struct_fields__
            if field not in ("name", "ratings", "pools", "starting_cards")
        }
    )
    play.emit(CharacterSet(_equipped(play, character, strict=False)))
    counters.adopt(play, character)
    for ability, pool in character.pools.items():
        if pool != character.ratings[ability]:
            pools.follow_pool(play, character.id, ability, None)
    from_templates = (
        title for template in building.templates(play.ruleset, sheet) for title in template.cards
    )
    theirs = () if foe else play.ruleset.issued
    for title in (*sheet.starting_cards, *from_templates, *theirs):
        hand.deal(play, character.id, hand.card_called(play.state.deck, title))
    _deal_missing(play, character.id, () if foe else building.cards_due(play.ruleset, character))


def _check_templates(play: Play, names: Iterable[str]) -> None:
    known = play.ruleset.templates
    for name in (name for name in names if not find(name, known)):
        raise Refusal("unknown_template", f'This game has no "{name}".{did_you_mean(name, known)}')


def with_templates(
    play: Play, character: Character, templates: tuple[str, ...] | None, drive: str | None
) -> Character:
    """With whichever of these is given. Someone has one Drive, so a new one takes the old one's place, listed or not."""
    ruleset = play.ruleset
    _check_templates(play, templates or ())
    had = building.template_names(ruleset, character)
    names = had if templates is None else building.template_names(ruleset, Sheet("", templates=templates))
    drives = [name for name in names if ruleset.templates[name].kind == "drive"]
    words = character.drive if drive is None else drive
    if any(name not in had for name in drives):
        words = drive if drive and drive != character.drive else ""
    elif words.strip() and words != character.drive:
        names = tuple(name for name in names if name not in drives)
    return character.but(templates=character.templates if names == had else names, drive=words)


def swap_cards(play: Play, before: Character, had: Iterable[str] = (), due: Iterable[str] = ()) -> None:
    """After a change to a sheet, takes back the cards that it no longer brings and deals the new ones.

    Those of its templates are counted here; `had` and `due` are any others, before and after.
    """
    old, new = (
        [
            *filter(None, others),
            *(title for each in building.templates(play.ruleset, sheet) for title in each.cards),
        ]
        for sheet, others in ((before, had), (play[before.id], due))
    )
    for effect, card in play[before.id].hand:
        if find(card.title, old) and not find(card.title, new):
            play.emit(EffectLost(before.id, effect))
    _deal_missing(play, before.id, (title for title in new if title not in old))


def _equipped(play: Play, character: Character, strict: bool) -> Character:
    """With armor and weapons' abilities spelt as the rules and the sheet spell them.

    An ability stated for a weapon that they lack is refused if `strict`, and otherwise dropped.
    """
    abilities = {}
    for given, ability in character.weapon_abilities.items():
        if weapon := find(given, arms.armory(play.ruleset, character)):
            abilities[weapon] = play.ability(character, ability) if strict else ability
        elif strict:
            raise Refusal("unknown_weapon", f'{character.name} has no weapon called "{given}".')
    return character.but(armor=arms.known_armor(play.ruleset, character.armor), weapon_abilities=abilities)


def _deal_missing(play: Play, who: str, titles: Iterable[str]) -> None:
    for card in (hand.card_called(play.state.deck, title) for title in titles):
        if all(held.title != card.title for _, held in play[who].hand):
            hand.deal(play, who, card)


def _deal_newly_due(play: Play, before: Character) -> None:
    had = building.cards_due(play.ruleset, before)
    due = () if before.foe else building.cards_due(play.ruleset, play[before.id])
    _deal_missing(play, before.id, (title for title in due if title not in had))


def grow(play: Play, who: str, ability: str) -> None:
    """Adds one rating point, with the cards and free points that it brings."""
    before, ruleset = play[who], play.ruleset
    _raise(play, who, ability, 1)
    had = building.free_points(ruleset, before)
    for name, points in building.free_points(ruleset, play[who]).items():
        if gained := points - had.get(name, 0):
            _raise(play, who, play.ability(play[who], name, falls_back=False), gained)
    _deal_newly_due(play, before)


def _raise(play: Play, who: str, ability: str, points: int) -> None:
    play.emit(RatingChanged(who, ability, play.rating(who, ability) + points))
    pools.change_pool(play, who, ability, points, "case")


def free_name(play: Play, name: str, owner: str = "") -> str:
    if taken := find(name, (other.name for other in play.state.characters.values() if other.id != owner)):
        raise Refusal("name_taken", f"Somebody is called {taken} already. Choose another name.")
    return tidy(name)


def _spelt(play: Play, name: str, numbers: dict[str, int]) -> dict[str, int]:
    """The numbers with each ability in the ruleset's spelling of its given name. An unknown one is kept, with a warning."""
    spelt: dict[str, int] = {}
    spellings = play.ruleset.spellings()
    for given, number in numbers.items():
        known = play.ruleset.known(given)
        ability = (find(given, (known.name, *known.aliases)) if known else None) or tidy(given)
        if find(ability, spelt):
            raise Refusal("malformed", f"{name} has {ability} twice.")
        if known is None and not play.ruleset.ability(given).never_refreshes:
            hint = did_you_mean(ability, spellings)
            warning = Remark(
                "warning", f'No ability is called "{ability}"; it is kept as a general one.{hint}'
            )
            if warning not in play.events:
                play.emit(warning)
        spelt[ability] = number
    return spelt


@perform.register
def edit_character(command: c.EditCharacter, play: Play) -> None:
    before = play.named(command.who)
    chosen = with_templates(play, before, command.templates, command.drive)
    after = before.but(**command.given(*_WRITTEN, "illnesses")).but(
        templates=chosen.templates, drive=chosen.drive
    )
    after = after.but(hit_threshold=after.hit_threshold or None)
    if command.defenses is not None:
        after = after.but(defenses=defenses.spelt(play.ruleset, command.defenses))
    if command.name:
        after = after.but(name=free_name(play, command.name, before.id))
    if command.hidden is not None:
        if not before.foe:
            raise Refusal("malformed", "Only a foe can be hidden.")
        after = after.but(hidden=command.hidden)
        if not command.hidden:
            after = after.but(scene=play.state.scene_for(before), left_behind=False)
    ratings, left, moved = dict(before.ratings), dict(before.pools), {}
    for given, rating in _spelt(play, before.name, command.abilities).items():
        ability = before.own(play.ruleset, given) or given
        if rating == 0:
            ratings.pop(ability, None)
            left.pop(ability, None)
        else:
            # The pool moves with its rating.
            moved[ability] = rating - before.ratings.get(ability, 0)
            ratings[ability] = rating
            left.setdefault(ability, 0)
    play.emit(
        CharacterSet(_equipped(play, after.but(ratings=ratings, pools=left), bool(command.weapon_abilities)))
    )
    for ability, by in moved.items():
        pools.change_pool(play, before.id, ability, by, "adjust")
    swap_cards(play, before)
    _deal_newly_due(play, before)


@perform.register
def remove_character(command: c.RemoveCharacter, play: Play) -> None:
    leaving = play.actors(command.who)
    if not leaving:
        raise Refusal("malformed", "Name at least one character to remove.")
    for character in leaving:
        # One who never played an evening was only being tidied away.
        played = "sessions" in character.marks or "improvement" in character.marks
        if played and not (character.foe or conditions.gone(play.ruleset, character)):
            play.emit(
                FateNoted(Fate(play.state.session, character.id, character.name, "", "out of the story"))
            )
        remove(play, character.id)


def remove(play: Play, who: str) -> None:
    figures.keep(play, who)
    if (fight := play.state.fight) and who in fight.order:
        play.emit(FightChanged(fight.but(order=tuple(id for id in fight.order if id != who))))
    if (quick := play.state.quick) and who in quick.turns:
        play.emit(QuickFightChanged(quick.but(turns=without(quick.turns, who))))
    clear_timers(play, who, "refresh", "rest", "bleed", "discharge", "recover", "wake")
    play.emit(CharacterRemoved(who))
