"""Triadic Concept Analysis (Lehmann and Wille 1995): objects have attributes under conditions."""
