"""Each module lists its functions, or its groups of them, in `COMMANDS`.

All are imported at start-up, so a command imports the library inside its function.
"""
