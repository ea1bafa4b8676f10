"""Posting what the whole table may see to a Discord channel."""
