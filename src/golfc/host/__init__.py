"""The machine that golfc runs on: its disk, cache and processes. The core never imports this."""
