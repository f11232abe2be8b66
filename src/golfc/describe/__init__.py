"""Rules and strokes in English, for paper, terminal and browser alike."""
