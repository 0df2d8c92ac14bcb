"""Libraries that only some users need."""

from importlib import import_module
from typing import Any

from conlat.errors import ConlatError


def optional(module: str, purpose: str) -> Any:
    """Import a module, or say how to get it."""
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise ConlatError(f"{purpose} needs {package}; run `pip install {package}`") from None


def arrow(purpose: str) -> Any:
    """Import pyarrow with its Parquet module."""
    optional("pyarrow.parquet", purpose)
    return import_module("pyarrow")
