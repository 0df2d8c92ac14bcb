"""Ordinary formal concepts and their lattice."""
