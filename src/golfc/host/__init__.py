"""The machine that golfc runs on: its disk, cache and processes. The core never imports this."""

# Exit statuses, as a shell gives them for Ctrl-C and for a closed pipe.
INTERRUPTED = 130
PIPE_CLOSED = 141
