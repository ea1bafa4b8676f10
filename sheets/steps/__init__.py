"""The parts that actions are made of. Each takes the open entry, and adds its lines to it."""
