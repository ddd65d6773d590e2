"""Documents from INVESTIGATOR, the GUMSHOE system for Foundry VTT."""
