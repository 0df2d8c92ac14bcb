"""Measures of concepts, properties of their order, the AOC-poset and Boolean factors."""
