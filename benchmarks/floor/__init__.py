"""The yardstick: a separate, minimal Django project. Never tune it.

It has the middleware of `startproject`, Django's own ASGI handler, and SQLite with the product's
durability. Its one job is a signed-in POST that commits one row and renders nothing.
"""
