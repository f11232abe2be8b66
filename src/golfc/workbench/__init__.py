"""The workbench: an opened course, and every question that can be asked of it.

A call takes text and plain values, and gives plain data. Nothing here touches a disk or a
terminal: libraries are read through `Files`, and progress goes to a callback.
"""
