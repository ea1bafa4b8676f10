"""The scenes of `test_journey.py`."""
