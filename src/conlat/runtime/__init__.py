"""Runs the tasks of any theory: threads, order, limits, progress and memory."""
