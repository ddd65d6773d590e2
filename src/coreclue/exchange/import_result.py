"""What an import has read, checked against the rules and not yet added to a game."""

from dataclasses import dataclass, field

from coreclue.model.character import Sheet
from coreclue.model.deck import Foe
from coreclue.model.effect import Card
from coreclue.model.errors import BadInput
from coreclue.model.item import MOST_ITEMS, MOST_OF_ONE
from coreclue.model.names import did_you_mean, find, fold, listed, shortened, tidy
from coreclue.model.ruleset import Ability, Ruleset, Weapon
from coreclue.rules.building import templates
from coreclue.rules.fights.arms import HARMS, ability_for, is_unclear
from coreclue.rules.fights.defenses import apart_from_ratings
from coreclue.rules.made_up import blank_card
from coreclue.statblocks.sheet import spelling

MAX_NUMBER, MAX_CHARACTERS, MAX_ABILITIES, MAX_NAME = 1000, 500, 300, 80


@dataclass(frozen=True)
class NewCharacter:
    sheet: Sheet
    foe: bool
    # The file and the place in it, for messages.
    place: str
    pushes: int | None = None
    # It corrects the character at the table who has this name.
    updates: bool = False


@dataclass
class ImportResult:
    ruleset: Ruleset
    characters: list[NewCharacter] = field(default_factory=list)
    # What is added to the game's rules.
    quick_foes: dict[str, Foe] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    # Abilities that the game has, and the other kind that each is to be.
    kinds: dict[str, str] = field(default_factory=dict)
    # The abilities that a roster has a row or column for, whether or not anyone is rated in them.
    headings: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # One of the files looks like a whole mystery.
    mystery: bool = False
    _unknown: set[str] = field(default_factory=set)

    def warn(self, place: str, what: str) -> None:
        if (warning := f"{place}: {what}") not in self.warnings[-200:]:
            self.warnings.append(warning)

    def found_mystery(self, file: str) -> None:
        self.mystery = True
        self.warnings.insert(
            0,
            f"{file} looks like a mystery. Importing takes only its characters; to play it, open it as a mystery.",
        )

    def spelling(self, ability: str) -> str:
        """Her own name for it, in the ruleset's case and spacing."""
        return spelling(ability, self.ruleset)

    def own_counter(self, label: str) -> str | None:
        """The name of this counter, if it is one that each character has in this game."""
        return find(label, (name for name, each in self.ruleset.counters.items() if each.of == "character"))

    def add(self, sheet: Sheet, foe: bool, place: str, pushes: int | None = None) -> None:
        """Checks and adds a character. Every reader calls it, so that the preview is what the table will take."""
        if len(self.characters) == MAX_CHARACTERS:
            raise BadInput(f"{place}: there are more than {MAX_CHARACTERS} characters. Import fewer at once.")
        sheet = apart_from_ratings(self.ruleset, sheet)
        _check(sheet, place)
        sheet = sheet.but(name=self._free(tidy(sheet.name), place))
        for ability in sheet.ratings | sheet.pools:
            if not self.ruleset.known(ability) and fold(ability) not in self._unknown:
                self._unknown.add(fold(ability))
                kind = self.abilities.get(fold(ability), Ability(ability)).kind
                hint = did_you_mean(ability, self.ruleset.spellings())
                self.warn(
                    place, f'these rules have no ability called "{ability}"; it is kept as {kind}.{hint}'
                )
        for weapon in (name for name in sheet.weapons if is_unclear(self.ruleset, sheet, name)):
            guess = ability_for(self.ruleset, sheet, weapon)
            self.warn(
                place,
                f'nothing says which ability "{weapon}" uses, so it is {guess}. Edit {sheet.name} to change it.',
            )
        sheet = self._with_known_cards(self._with_legal_pools(sheet, place), place)
        sheet = self._without_issued_cards(self._with_known_templates(sheet, place), foe)
        self.characters.append(NewCharacter(sheet, foe, place, pushes))

    def _free(self, name: str, place: str) -> str:
        """The name, with a number added if it is taken."""
        taken = {fold(each.sheet.name) for each in self.characters}
        if fold(name) not in taken:
            return name
        free = next(f"{name} {n}" for n in range(2, len(taken) + 3) if fold(f"{name} {n}") not in taken)
        self.warn(place, f'there is a {name} already, so this one is "{free}".')
        return free

    def _with_legal_pools(self, sheet: Sheet, place: str) -> Sheet:
        low = [a for a, pool in sheet.pools.items() if pool < 0 and not self.ruleset.goes_below_zero(a)]
        for ability in low:
            was = sheet.pools[ability]
            self.warn(place, f"{sheet.name}’s {ability} pool is {was}, but these rules stop it at 0.")
        return sheet.but(pools=sheet.pools | dict.fromkeys(low, 0))

    def _in_own_deck(self, title: str, place: str) -> str:
        """The key of a card such as "stress: Paperwork", which is added if the game has no such deck or card."""
        deck, _, name = title.partition(": ")
        card = blank_card(name, deck)
        if (
            not (name and card.category and deck.islower())
            or self.ruleset.deck.card(title)
            or title in self.cards
        ):
            return title
        self.cards.setdefault(card.key, card.but(made_up=True))
        self.warn(
            place, f"{name} comes into the deck {deck.title()} with no rules. Write it to give it some."
        )
        return card.key

    def _with_known_cards(self, sheet: Sheet, place: str) -> Sheet:
        titles = tuple(self._in_own_deck(title, place) for title in sheet.starting_cards)
        sheet = sheet.but(starting_cards=titles)
        lost = [title for title in titles if not self.ruleset.deck.card(title) and title not in self.cards]
        if not lost:
            return sheet
        self.warn(
            place, f"these rules have no card called {listed(lost, 'or')}; see {sheet.name}’s GM notes."
        )
        return sheet.but(
            starting_cards=tuple(title for title in titles if title not in lost),
            notes=f"{sheet.notes}\nCards: {', '.join(lost)}".strip(),
        )

    def _with_known_templates(self, sheet: Sheet, place: str) -> Sheet:
        lost = [name for name in sheet.templates if not find(name, self.ruleset.templates)]
        if not lost:
            return sheet
        self.warn(
            place, f"these rules have no template called {listed(lost, 'or')}; see {sheet.name}’s GM notes."
        )
        return sheet.but(
            templates=tuple(name for name in sheet.templates if name not in lost),
            notes=f"{sheet.notes}\nTemplates: {', '.join(lost)}".strip(),
        )

    def _without_issued_cards(self, sheet: Sheet, foe: bool) -> Sheet:
        """Removes the cards that the table deals to every newcomer, who would otherwise have two."""
        rules, titles = self.ruleset, list(sheet.starting_cards)
        issued = [title for template in templates(rules, sheet) for title in template.cards]
        for card in map(rules.deck.card, (*issued, *(() if foe else rules.issued))):
            if twin := next((title for title in titles if card and rules.deck.card(title) == card), None):
                titles.remove(twin)
        return sheet.but(starting_cards=tuple(titles))

    def rules(self) -> Ruleset:
        """The ruleset with the imported abilities, weapons, cards and QuickShock foes added."""
        rules, new = self.ruleset, [a for a in self.abilities.values() if not self.ruleset.known(a.name)]
        foes = {find(name, rules.deck.foes) or name: foe for name, foe in self.quick_foes.items()}
        return rules.but(
            abilities=(*rules.abilities, *(ability.name for ability in new)),
            catalogue=(*(a.but(kind=self.kinds.get(a.name, a.kind)) for a in rules.catalogue), *new),
            weapons=rules.weapons | {find(n, rules.weapons) or n: each for n, each in self.weapons.items()},
            deck=rules.deck.but(cards=rules.deck.cards | self.cards, foes=rules.deck.foes | foes),
        )


def _check(sheet: Sheet, place: str) -> None:
    if not sheet.name.strip():
        raise BadInput(f"{place}: this character has no name. Add one.")
    for name in (sheet.name, *sheet.ratings, *sheet.pools, *sheet.weapons, *sheet.counters):
        if len(name) > MAX_NAME:
            raise BadInput(
                f'{place}: "{shortened(name, 40)}" is too long for a name. Keep it to {MAX_NAME} letters.'
            )
    if (
        max(map(len, (sheet.ratings, sheet.pools, sheet.weapons, sheet.starting_cards, sheet.counters)))
        > MAX_ABILITIES
    ):
        raise BadInput(f"{place}: {sheet.name} has more than {MAX_ABILITIES} abilities, weapons or cards.")
    if len(sheet.items) > MOST_ITEMS or any(
        len(it.key) > 200 or it.count > MOST_OF_ONE for it in sheet.items
    ):
        limits = f"at most {MOST_ITEMS} possessions, {MOST_OF_ONE:,} of each, with names of up to 200 letters"
        raise BadInput(f"{place}: {sheet.name} can have {limits}. Put semicolons between them.")
    unsigned = sheet.ratings | {"Hit Threshold": sheet.hit_threshold or 0, "attacks": sheet.attacks}
    unsigned |= sheet.defenses
    unsigned |= {"armor": sheet.armor} if isinstance(sheet.armor, int) else {}
    unsigned |= {f"armor against {HARMS[harm]}": points for harm, points in sheet.armor_against.items()}
    for name, number in unsigned.items():
        if not 0 <= number <= MAX_NUMBER:
            raise BadInput(f"{place}: {sheet.name}’s {name} is {number}. It can be from 0 to {MAX_NUMBER:,}.")
    for name, number in (*sheet.pools.items(), *sheet.weapons.items(), *sheet.counters.items()):
        if abs(number) > MAX_NUMBER:
            raise BadInput(f"{place}: {sheet.name}’s {name} is {number}. Numbers go up to {MAX_NUMBER:,}.")
