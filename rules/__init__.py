"""Polarhack as plain Python: no Django, no I/O, and the dice are passed in."""
