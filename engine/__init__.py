"""The machinery under the game: access, the log, live regions, Markdown and web helpers."""
