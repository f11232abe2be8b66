"""Maps: a real course, as saved from OpenStreetMap, for a dice game or a board game.

bytes -> `MapElement`s (formats) -> `HoleLine`s (lines) sorted into courses, and the `Ground`
round them (shapes, ground) -> `RealHole`s (holes) and their hazards (hazards). For a board game, a
`Scene` is drawn (drawing, legend) at the scale that the solver chooses (fitting, boards).

Only `formats` is imported until a file proves to be a map, since the rest need shapely.
"""
