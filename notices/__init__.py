"""Who must be told what: one list for each person, and the senders that reach them."""
