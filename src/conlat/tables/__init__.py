"""Conceptual scaling: from a many-valued table to a context."""
