"""Tells one build of conlat from another. A task means the same only to the same code."""

import hashlib
from functools import cache
from pathlib import Path

from conlat import __version__


@cache
def build_id() -> str:
    """Return the version, and a digest of the source, which tells two clones of it apart."""
    digest, package = hashlib.sha256(), Path(__file__).parent.parent
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update((package / name).read_text("utf-8").encode())
    return f"{__version__}+{digest.hexdigest()[:8]}"
