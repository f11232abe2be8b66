"""Text to a tree with spans and comments, and back. It does not know what names mean."""
