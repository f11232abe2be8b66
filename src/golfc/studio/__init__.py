"""The studio: one page on which to design, play and print, and all that answers it.

`session` and what it imports have no disk, thread or process, so they run in a browser too.
"""
