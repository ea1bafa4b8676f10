"""Reading lists and tables as people have them, and writing them as CSV that reads back."""
