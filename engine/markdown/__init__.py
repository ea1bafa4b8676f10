"""Markdown, always read through the parser's tokens."""
