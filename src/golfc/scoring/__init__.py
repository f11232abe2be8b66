"""Formats of play and handicaps, on plain scores."""
