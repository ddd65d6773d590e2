"""A GM’s notes read as a mystery, checked and drawn."""
