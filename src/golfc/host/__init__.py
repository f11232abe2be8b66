"""The machine that golfc runs on: its disk, cache and processes. The core never imports this."""

import sys

# Read as `host.WINDOWS` each time, so that a test on any system can set it.
WINDOWS = sys.platform == "win32"

# Exit statuses, as a shell gives them for Ctrl-C and for a closed pipe.
INTERRUPTED = 130
PIPE_CLOSED = 141
