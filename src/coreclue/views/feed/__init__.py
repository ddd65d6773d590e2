"""Views kept current in place, so that a command costs only what it changes on the screens.

Everything here says when a part of a view must be made again, and table/views says how. tests/table/test_feed.py
plays at random, and fails unless each seat is told exactly the difference between two views made afresh.
"""
