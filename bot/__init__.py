"""Commands and buttons in Discord."""
