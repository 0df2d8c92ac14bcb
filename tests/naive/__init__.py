"""Brute force, written from the definitions and sharing no code with conlat."""
