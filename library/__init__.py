"""Importing, copying and resetting the GM’s content. Its models stay with their apps."""
