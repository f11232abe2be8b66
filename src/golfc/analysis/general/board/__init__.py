"""Best play on any board: a Markov decision process whose every stroke is laid out as arrays."""
