"""Best play for any game: with counters, choices, luck in flight, and dependent holes."""
