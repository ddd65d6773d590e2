"""What each of the book's events does to the book."""

from coreclue.model import events as e
from coreclue.model.book import Book

BookEvent = e.EntrySet | e.EntryMatched | e.EntryRevealed | e.EntryConcealed | e.RecapShared


def evolve_book(book: Book, event: BookEvent) -> Book:
    match event:
        case e.EntrySet(entry):
            return book.but(entries=book.entries | {entry.id: entry})
        case e.EntryRevealed(reveal):
            return book.but(reveals=book.reveals | {reveal.id: reveal})
        case e.EntryConcealed(gone):
            return book.but(reveals={id: each for id, each in book.reveals.items() if each.entry != gone})
        case e.EntryMatched(gone, into):
            return book.but(
                entries={id: each for id, each in book.entries.items() if id != gone},
                same={id: into if to == gone else to for id, to in book.same.items()} | {gone: into},
                reveals={id: each for id, each in book.reveals.items() if each.entry != gone},
            )
        case e.RecapShared(recap):
            recaps = book.recaps | {recap.session: recap}
            return book.but(recaps={session: each for session, each in sorted(recaps.items()) if each.text})
