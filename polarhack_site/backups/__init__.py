"""A backup is a SQLite file, whichever database it came from.

So the migrations that carry a database to a later version carry an old backup too, and restoring
one is also the way from SQLite to PostgreSQL and back.
"""
