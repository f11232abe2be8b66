"""The one reading of a hole's layers, which checking, analysis, play and print all share."""
