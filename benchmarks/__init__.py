"""Benchmarks of conlat beside other programs. Run them with ``python -m benchmarks``."""
