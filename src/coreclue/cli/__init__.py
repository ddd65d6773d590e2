"""Arguments and printing. No rule lives here."""
