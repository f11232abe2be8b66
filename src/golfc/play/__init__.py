"""A round as a state machine fed with dice and choices, and its record."""
