"""Cards, foes, hazards and Challenges made up at the table. They join its ruleset, and so outlast the case."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec
from rapidfuzz import fuzz, process

from coreclue.model.amounts import die_plus
from coreclue.model.commands.made_up import RemoveMadeUp, WriteCard, WriteChallenge, WriteFoe, WriteHazard
from coreclue.model.deck import SECTIONS, Deck, Foe, Hazard, KeptChallenge
from coreclue.model.effect import Action, Card, DeckName, show_blanks
from coreclue.model.errors import Refusal
from coreclue.model.events import EffectChanged, Remark, RulesetChosen
from coreclue.model.mystery import WrittenChallenge
from coreclue.model.names import did_you_mean, find, listed, tidy
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.model.value import Document
from coreclue.rules import hazards, roll
from coreclue.rules.effects import hand, text
from coreclue.rules.effects.reading import read_effects
from coreclue.rules.one2one.challenges import check_bands, kept_challenges
from coreclue.rules.play import Play, perform

_DECK_NAMES = {
    name: deck for section, deck in SECTIONS.items() if deck != "other" for name in (deck, section)
}


def decks_of(ruleset: Ruleset) -> list[str]:
    """The decks that a new card of this game would go in, the likeliest first."""
    system = ruleset.system
    usual = (
        ["injury", "shock"]
        if system.harm_cards
        else ["problem", "edge"]
        if system.dice_ratings
        else ["affliction", "perk", "gear", "power"]
    )
    return list(
        dict.fromkeys([*usual, *(card.kind for card in ruleset.deck.cards.values() if card.category)])
    )


def blank_card(title: str, deck: str) -> Card:
    """A card with no words yet, in the deck of this name. Any other name is a deck of the game's own."""
    if known := find(deck, _DECK_NAMES):
        return Card(tidy(title), _DECK_NAMES[known])
    return Card(tidy(title), "other", category=tidy(deck).lower())


def with_words(card: Card, words: str, ruleset: Ruleset) -> Card:
    """The card with the effects that its words state as rules, and the rest as its story."""
    read = read_effects(words, ruleset)
    return card.but(
        story=" ".join(read.unread), rules=read.rules, continuity=card.continuity or read.continuity
    )


def card_written(state: State, command: WriteCard) -> Card:
    """The card that the command would add. One that her notes have in words alone keeps its marks."""
    card = blank_card(command.title, command.deck)
    hers = state.ruleset.deck.made_up()
    # Not every rule's own wording can be read, and a card that is changed or renamed must keep its rules.
    had = {text.rule_text(rule): rule for each in hers.cards.values() for rule in each.rules}
    if old := hers.card(card.key):
        card = old.but(rules=(), continuity=False, category=card.category)
    if noted := state.mystery.deck.card(card.key):
        if noted.rules:
            raise Refusal(
                "name_taken",
                f"Your notes have {noted.shown_title}. Change it there, or choose another title.",
            )
        card = noted.but(stands_for=noted.story)
    card = card.but(made_up=True, continuity=card.continuity or command.continuity, story=tidy(command.text))
    card = card if command.as_words else with_words(card, command.text, state.ruleset)
    more = read_effects("\n".join(each for each in command.effects if each not in had), state.ruleset)
    if more.unread:
        raise Refusal(
            "unread_effect",
            f"“{more.unread[0]}” is not an effect that can be run. Put it in the card’s text, or word it like"
            " “-1 to Physical tests” or “Discard when you get a core clue”.",
        )
    kept = (had[each] for each in command.effects if each in had)
    # Rules are told apart by their words, since some hold a dictionary and cannot be hashed.
    rules = tuple({text.rule_text(rule): rule for rule in (*card.rules, *kept, *more.rules)}.values())
    return card.but(rules=rules, continuity=card.continuity or more.continuity)


def _keep(play: Play, deck: Deck, line: str) -> None:
    play.emit(Remark("secret", line))
    play.emit(RulesetChosen(Document(play.ruleset.but(deck=play.ruleset.deck.plus(deck)))))


@perform.register
def write_card(command: WriteCard, play: Play) -> None:
    card = card_written(play.state, command)
    if card.category and card.category not in (known := decks_of(play.ruleset)):
        near = process.extractOne(card.category, [*known, *_DECK_NAMES], scorer=fuzz.ratio, score_cutoff=80)
        play.object(
            "unknown_deck", f'No deck is called "{command.deck}". Did you mean "{near[0]}"?' if near else None
        )
        play.emit(
            Remark("warning", f"{card.shown_title} is the first card of a new deck, {card.category.title()}.")
        )
    if old := play.ruleset.deck.card(card.key):
        play.object(
            "name_taken", None if old.made_up else f"This game has a card called {old.shown_title} already."
        )
        card = card.but(title=old.title)
    _keep(play, Deck({card.key: card}), f"You wrote {card.shown_title}: {text.card_text(card)}")
    for holder in play.state.characters.values():
        for effect, held in holder.hand:
            if held.key == card.key:
                play.emit(
                    EffectChanged(holder.id, effect.but(card=hand.filled(card, {}), progress={}, facts=()))
                )


def _name(play: Play, name: str, kept: Mapping[str, Foe | Hazard], noted: Iterable[str]) -> str:
    """The name to keep it under. One that she made up before is replaced."""
    if taken := find(name, noted):
        raise Refusal("name_taken", f"Your notes have {taken}. Change it there, or choose another name.")
    if (old := find(name, kept)) and not kept[old].made_up:
        play.object("name_taken", f"This game has one called {old} already.")
    return old or tidy(name)


def _dealt(
    play: Play, titles: Iterable[str | None], prefer: DeckName | None
) -> tuple[list[str], dict[str, Card]]:
    """The deck's name for each of these cards, and those that must be kept too, since only this case's notes have them."""
    deck = play.state.deck
    cards = [hand.card_called(deck, title, prefer) if title else None for title in titles]
    keys = {id(card): key for key, card in deck.cards.items()}
    names = [
        show_blanks(card.title if deck.card(card.title) is card else keys[id(card)]) if card else ""
        for card in cards
    ]
    borrowed = (
        card
        for card in deck.with_trades(filter(None, cards))
        if keys[id(card)] not in play.ruleset.deck.cards
    )
    return names, {keys[id(card)]: card.but(made_up=True) for card in borrowed}


def _ability(play: Play, name: str) -> str:
    known = play.ruleset.known(name)
    if known is None:
        hint = did_you_mean(name, play.ruleset.spellings()) or " Add it to the game’s abilities first."
        raise Refusal("unknown_ability", f'This game has no ability called "{name}".{hint}')
    if objection := roll.never_rolled(play.ruleset, known.name):
        raise Refusal("cannot_test", f"{objection} Choose a general ability.")
    return known.name


@perform.register
def write_foe(command: WriteFoe, play: Play) -> None:
    name = _name(play, command.name, play.ruleset.deck.foes, play.state.mystery.deck.foes)
    usual = play.ruleset.quickshock.default_cards or ("",)
    (minor, major), cards = _dealt(play, (command.minor or usual[0], command.major or usual[-1]), "injury")
    if not (minor and major):
        raise Refusal("malformed", "Give the foe a Minor card and a Major card.")
    figures = (command.escape, command.other, command.kill, command.toll)
    foe = Foe(name, *figures, minor, major, notes=command.notes, made_up=True)
    _keep(play, Deck(cards, foes={name: foe}), f"You made up a foe: {name}.")


@perform.register
def write_hazard(command: WriteHazard, play: Play) -> None:
    name = _name(play, command.name, play.ruleset.deck.hazards, play.state.mystery.deck.hazards)
    ability = _ability(play, command.ability)
    titles = (command.minor, command.major, command.card)
    (minor, major, card), cards = _dealt(play, titles, hazards.deck_dealt(play.ruleset, ability))
    if command.damage is not None and not play.ruleset.system.turn_based_fights:
        raise Refusal("not_in_ruleset", "Nothing does damage in this game. Give the hazard cards to deal.")
    harm: tuple[Action, ...] = () if command.damage is None else (Action(damage=die_plus(command.damage)),)
    harm += (Action(gain=(card,)),) if card else ()
    if (minor or major) if harm else not (minor and major):
        raise Refusal(
            "malformed", "Say what failing brings: a Minor and a Major card, or else damage or one card."
        )
    danger = Hazard(name, ability, command.difficulty, minor, major, command.notes, harm, made_up=True)
    _keep(play, Deck(cards, hazards={name: danger}), f"You made up a hazard: {name}.")


@perform.register
def write_challenge(command: WriteChallenge, play: Play) -> None:
    name = _name(play, command.name, {}, (each.name for each in play.state.mystery.challenges))
    name = find(name, play.ruleset.challenges) or name
    check_bands(command.advance, command.hold)
    (extra,), cards = _dealt(play, [command.extra_problem], "problem")
    if extra and hand.card_called(play.state.deck, extra).deck != "problem":
        raise Refusal("malformed", f"{command.extra_problem} is not a Problem.")
    gains = {}
    for outcome, title in command.gains.items():
        (gains[outcome],), more = _dealt(play, [title], "edge" if outcome == "advance" else "problem")
        cards |= more
    kept = KeptChallenge(
        _ability(play, command.ability), command.advance, command.hold, command.outcomes, gains, extra
    )
    play.emit(Remark("secret", f"You made up a Challenge: {name}."))
    changed = play.ruleset.but(
        deck=play.ruleset.deck.plus(Deck(cards)), challenges=play.ruleset.challenges | {name: kept}
    )
    play.emit(RulesetChosen(Document(changed)))


@perform.register
def remove_made_up(command: RemoveMadeUp, play: Play) -> None:
    """Hands, fights, chases and waiting rolls hold their own copies, so they go on as they were."""
    rules, deck, hers = play.ruleset, play.ruleset.deck, play.ruleset.deck.made_up()
    if command.kind == "card":
        card = hers.card(command.name)
        if card is None:
            hint = did_you_mean(command.name, hers.titles())
            raise Refusal("unknown_card", f'You have made up no card called "{command.name}".{hint}')
        _check_unneeded(play, card)
        name, deck = card.shown_title, deck.but(cards={k: c for k, c in deck.cards.items() if c is not card})
    else:
        kept = {"foe": hers.foes.keys(), "hazard": hers.hazards.keys(), "challenge": rules.challenges.keys()}
        if not (name := find(command.name, kept[command.kind]) or ""):
            hint = did_you_mean(command.name, kept[command.kind])
            message = f'You have made up no {command.kind} called "{command.name}".{hint}'
            raise Refusal(f"unknown_{command.kind}", message)
        if command.kind == "foe":
            deck = deck.but(foes=_without(deck.foes, name))
        elif command.kind == "hazard":
            deck = deck.but(hazards=_without(deck.hazards, name))
        else:
            rules = rules.but(challenges=_without(rules.challenges, name))
    play.emit(Remark("secret", f"You removed the {command.kind} that you made up: {name}."))
    play.emit(RulesetChosen(Document(rules.but(deck=deck))))


def _without(entries: Mapping[str, object], name: str) -> dict[str, object]:
    return {key: each for key, each in entries.items() if key != name}


def _dealers(deck: Deck, challenges: Iterable[WrittenChallenge]) -> Iterator[tuple[str, Iterable[str]]]:
    """Each thing's name, and the titles of the cards that it can deal."""
    yield from ((card.shown_title, card.leads_to()) for card in deck.cards.values())
    yield from ((name, (foe.minor, foe.major)) for name, foe in deck.foes.items())
    for name, danger in deck.hazards.items():
        yield name, (danger.minor, danger.major, *(title for action in danger.do for title in action.gain))
    for each in challenges:
        yield each.name, (each.extra_problem, *(title for titles in each.gains.values() for title in titles))


def _check_unneeded(play: Play, card: Card) -> None:
    rules, mystery, alone = play.ruleset, play.state.mystery, Deck({card.key: card})
    dealers = [*_dealers(rules.deck, kept_challenges(rules))]
    dealers += () if mystery.deck.card(card.key) else _dealers(mystery.deck, mystery.challenges)
    if names := [
        name for name, titles in dealers if name != card.shown_title and any(map(alone.card, titles))
    ]:
        raise Refusal(
            "card_needed",
            f"{card.shown_title} is dealt by {listed(names[:5] + ['others'] * (len(names) > 5))}."
            f" Change or remove {'those' if names[1:] else 'that'} first.",
        )
    # She may have written over a card that a weapon, a stat block or some other rule names.
    rest = msgspec.json.encode(rules.but(deck=Deck(), challenges={}))
    if any(msgspec.json.encode(name) in rest for name in (card.title, card.key)):
        play.object("card_needed", f"This game’s rules name {card.shown_title}, and may need the card.")
