"""A designer's questions: what a rule does, what it is worth, and how to reach a mean."""
