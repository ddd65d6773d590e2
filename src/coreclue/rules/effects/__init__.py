"""The engine that runs cards: Injuries, Shocks, Problems, Edges, perks, gear, powers and afflictions."""
