"""Amend: play an entry again in its own past, and bring only the difference into the present.

`past` rewinds the rows, `rehearsal` plays the action on them, `outcomes` compares two plays, and
`amendment` applies the difference. An action does nothing to take part, so it can forget nothing.
"""
