"""PDF, Word, OpenDocument, HTML, Foundry journals and pasted text as Markdown. Knows nothing of GUMSHOE."""
