"""The functions on decision contexts."""
