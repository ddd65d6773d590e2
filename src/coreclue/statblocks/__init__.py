"""Reads stat blocks and character write-ups, for a mystery's notes and for imports alike.

Plain `lines` are split into `fields`, and runs of fields are `blocks`. A block becomes a `sheet` or a
`quickshock` foe. `writeups` gathers the blocks and the prose that belong to one character.
"""
