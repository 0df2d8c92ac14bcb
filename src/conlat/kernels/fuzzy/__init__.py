"""Kernels on integer grades. An extent is a byte per object, and an intent is packed into words."""
