"""Game sessions, search, history, export and import."""
