"""One module per suite, found by name. Each defines ``tables(options)``, which yields tables."""
