"""Numba kernels: arrays in, arrays out; no names and no I/O."""
