"""A round at the keyboard: what is told, what is drawn and what is asked."""
