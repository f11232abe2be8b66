"""Turns what the analysis met, and what never applied, into faults."""
