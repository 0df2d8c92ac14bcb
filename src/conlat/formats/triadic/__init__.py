"""The formats of triadic contexts."""
