"""Contexts and results: immutable, array-backed, translating names to indices and back."""
