"""Sends a command's result where the user asked."""

import json
from typing import Any

from conlat.cli.options import Output
from conlat.core.display import text_table
from conlat.core.records import as_text


def show_facts(facts: dict[str, Any], output: Output) -> None:
    """Output some named values."""
    rows = [[name, as_text(value)] for name, value in facts.items()]
    print(json.dumps(facts) if output.format == "json" else text_table(rows))


def show(result: Any, output: Output) -> None:
    """Output a context, records, or a stream of records."""
    for batch in [result] if hasattr(result, "parts") else result:
        print(batch)
