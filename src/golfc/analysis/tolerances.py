"""How near two floats must be to count as equal, and how small a chance to count as none."""

# The most by which a board's strokes to go may be out.
ERROR = 1e-9
# Choices or holes this near each other are equal, and the first is taken.
TIE = 1e-7
# A score this unlikely is left out of a distribution.
NEGLIGIBLE = 1e-18
