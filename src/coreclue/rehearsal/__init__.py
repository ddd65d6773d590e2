"""Rehearsal: a mystery played many times on copies of the game, through the real rules, by stand-in players."""
