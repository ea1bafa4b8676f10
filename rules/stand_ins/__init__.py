"""Original content where we lack the game's own. Wherever it shows, it is labelled a stand-in."""
