"""The parts that the actions of a fight are made of."""
