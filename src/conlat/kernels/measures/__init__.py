"""Kernels for measures of concepts, properties of orders, and factorisation."""
