"""Fights, the numbers that go into them, and Force."""
