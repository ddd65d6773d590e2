"""The corkboard and the wall."""
