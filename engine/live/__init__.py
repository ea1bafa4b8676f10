"""Keeping open pages current: their regions, and one server-sent-event stream to a page."""
