"""Characters, gear, corruption, stigmas and calls for a roll."""
