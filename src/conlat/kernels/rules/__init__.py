"""Kernels for implications, generators and association rules."""
