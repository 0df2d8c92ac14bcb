"""Runs the command line as ``python -m conlat``."""

from conlat.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
