"""The one way that a game changes: an action writes rows and one entry, which can be undone."""
