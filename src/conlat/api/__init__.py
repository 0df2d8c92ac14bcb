"""The public verbs: they take a path or a table, and pick the theory and the sink."""
