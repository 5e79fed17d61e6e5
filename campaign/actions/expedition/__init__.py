"""The clock, the march, and what they use up."""
