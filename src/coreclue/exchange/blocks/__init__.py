"""Stat blocks and character write-ups, as they come out of a PDF or a wiki."""
