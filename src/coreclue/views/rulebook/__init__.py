"""The rules look-up: every rule of one table’s game, with its own figures."""
