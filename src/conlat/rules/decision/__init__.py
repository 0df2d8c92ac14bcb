"""Decision contexts: their consistency, rules and reducts, for every kind of concept."""
