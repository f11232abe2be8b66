"""The built-in games and rules, the starters, and a catalogue of them and the examples."""
