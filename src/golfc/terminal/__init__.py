"""Tables, maps and diagnostics on a screen."""
