"""Throws dice through the rules for many balls at once. No distribution is consulted."""
