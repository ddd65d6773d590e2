"""The rules: a command and some dice in, events out."""
