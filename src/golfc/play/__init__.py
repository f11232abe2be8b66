"""A round as a state machine fed with dice and choices, its computer players and its record."""
