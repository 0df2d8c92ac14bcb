"""Fuzzy concepts on a finite chain of degrees, and their lattice."""
