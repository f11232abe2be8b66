"""Exact distributions and best play. The faults that it meets come back as values."""
