"""The theories, each a thin layer over the kernels."""
