"""The book as one player knows it. Someone met under two names is two entries, until the player learns otherwise."""

from coreclue.model.book import Book, BookEntry, Moment, Reveal
from coreclue.model.reuse import reused
from coreclue.model.value import Value

# How many cards are remembered, so that one reveal does not make all the others again.
CARDS = 16_384


class Known(Value):
    """One card. `entry` is the GM's: views/known.py takes from it what may be sent."""

    # It shows nothing of other readers' reveals.
    id: str
    entry: BookEntry
    name: str
    # Ids and names that this reader knew it by before, and has learned are the same.
    replaces: tuple[str, ...]
    formerly: tuple[str, ...]
    # By case, when they were first shown it there.
    met: dict[str, Moment]
    # The others do not know it by this name.
    private: bool
    # `name` is not the entry's own.
    masked: bool
    # They get neither its description nor its picture.
    name_only: bool
    order: int


@reused(512)
def known_to(book: Book, reader: str | None) -> list[Known]:
    """What this investigator knows, or with None what everyone does, in the order in which they first met each."""
    seen = [reveal for reveal in book.reveals.values() if reveal.to in (None, reader)]
    unmasked = {(reveal.entry, alias) for reveal in seen for alias in reveal.unmasks}
    cards: dict[tuple[str, str], list[Reveal]] = {}
    for reveal in seen:
        key = (reveal.entry, reveal.alias)
        cards.setdefault((reveal.entry, "") if key in unmasked else key, []).append(reveal)
    known, described = [], set()
    for (entry, alias), reveals in cards.items():
        # The same face on two cards would say that they are one person.
        name_only = entry in described or all(reveal.name_only for reveal in reveals)
        if not name_only:
            described.add(entry)
        known.append(_card(book.entries[entry], name_only, not alias, *reveals))
    return known


@reused(CARDS)
def _card(entry: BookEntry, name_only: bool, own_name: bool, *reveals: Reveal) -> Known:
    alias = "" if own_name else reveals[0].alias
    # It keeps the id that everyone has, so that it stays where it is on the shared board.
    first = next((reveal for reveal in reveals if reveal.to is None), reveals[0])
    met: dict[str, Moment] = {}
    for reveal in reveals:
        met = reveal.met | met
    return Known(
        first.id,
        entry,
        alias or entry.name,
        replaces=tuple(reveal.id for reveal in reveals if reveal is not first),
        formerly=tuple(dict.fromkeys(reveal.alias for reveal in reveals if reveal.alias != alias)),
        met=met,
        private=all(reveal.to for reveal in reveals if reveal.alias == alias),
        masked=bool(alias),
        name_only=name_only,
        order=max(reveal.order for reveal in reveals),
    )


def alias_of(book: Book, entry: str) -> str:
    """The name to use before the players: the latest alias, unless everyone has its own name, when it is ""."""
    reveals = [reveal for reveal in book.reveals.values() if reveal.entry == entry]
    if any(reveal.to is None and not reveal.alias for reveal in reveals):
        return ""
    aliases = [reveal for reveal in reveals if reveal.alias]
    return max(aliases, key=lambda reveal: (reveal.to is None, reveal.order)).alias if aliases else ""
