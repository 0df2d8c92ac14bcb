"""Modal and three-way concepts: each kind is the formal concepts of a transformed context."""
