"""Cards at work: one engine for everything that is held and bends the rules."""
