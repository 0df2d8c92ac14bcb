"""Keeps a command from writing its result over the data that it reads."""

import os
from typing import Any

from conlat.errors import ConlatError

_INPUTS = ("file", "first", "second", "new_rows", "add_attributes", "apply", "background")


def spare_inputs(**arguments: Any) -> None:
    """Check a command's arguments."""
    target = arguments.get("destination") or getattr(arguments.get("output"), "output", None)
    target = os.path.expanduser(target or "-")
    if target == "-" or not os.path.isfile(target):
        return
    for given in filter(None, map(arguments.get, _INPUTS)):
        if os.path.isfile(path := os.path.expanduser(given)) and os.path.samefile(path, target):
            raise ConlatError(f"writing {target} would replace the input; name another file")
