"""Members, invites, access, house rules, tables, the log, undo and the live stream."""
