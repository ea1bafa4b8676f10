"""Prep that travels, as a folder of Markdown. docs/adventures.md gives the format."""
