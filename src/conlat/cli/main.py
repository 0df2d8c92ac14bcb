"""The ``conlat`` command."""

import logging
import os
import sys
from collections.abc import Sequence

from cyclopts import CycloptsError

from conlat.cli.app import app
from conlat.errors import ConlatError


def _settle_output() -> None:
    """Drop what cannot be written, since Python would try once more as it exits, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    notices, handler = logging.getLogger("conlat"), logging.StreamHandler()
    notices.addHandler(handler)
    notices.setLevel(logging.INFO)
    try:
        app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        print(f"conlat: {error}", file=sys.stderr)
        return 2
    except ConlatError as error:
        print(f"conlat: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("conlat: out of memory; ask for less, with --min-support or --limit", file=sys.stderr)
        return 1
    except BrokenPipeError:
        return 0
    except OSError as error:  # such as a full disk behind standard output
        print(f"conlat: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        if arguments is None:
            # The process is ours. An orderly exit would wait for threads, and free every object.
            _settle_output()
            os._exit(130)
        return 130
    finally:
        _settle_output()
        notices.removeHandler(handler)
        notices.setLevel(logging.NOTSET)
    return 0
