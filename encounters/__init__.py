"""The GM screen, the bestiary, turns, distance, attack and defence."""
