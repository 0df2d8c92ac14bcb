"""Guo and Song's method, as ``conlat full-matrices`` shows it."""

from itertools import islice
from typing import Any

from conlat.api.reduction import full_matrices, reduce
from conlat.api.sinks import announce_stop
from conlat.core.context import Context
from conlat.core.display import counted, text_table
from conlat.core.records import as_text
from conlat.errors import TooLargeError
from conlat.runtime.checks import whole_number
from conlat.theories.classical.matrices import FullMatrix

MOST_MATRICES = 20_000
Block = tuple[tuple[str, ...], tuple[str, ...]]


class Lesson:
    """The four steps: reduce, list, keep those that are greatest both ways, and add the ends."""

    def __init__(self, context: Context, side: str, reduces: bool, limit: int | None) -> None:
        self.original, self.side = context, side
        self.reduction = reduce(context) if reduces else None
        self.context = context if self.reduction is None else self.reduction.context
        most = MOST_MATRICES if limit is None else whole_number("limit", limit)
        listed = list(islice(full_matrices(self.context, side), most + 1))
        self.matrices, self.complete = listed[:most], len(listed) <= most
        if not self.complete and limit is None:
            raise TooLargeError(
                f"there are more than {most:,} greatest {side} full matrices, too many to follow. "
                "Try the other --side, set a --limit, or find the concepts with `conlat concepts`."
            )
        announce_stop(None if self.complete else "limit", most, "full matrices")
        self.kept = [(it.objects, it.attributes) for it in self.matrices if it.is_concept]
        top, bottom = self.context.extent([]), self.context.intent([])
        ends = {(top, self.context.intent(top)): 0, (self.context.extent(bottom), bottom): 0}
        self.ends = [end for end in ends if not (end[0] and end[1])]

    def _lifted(self, block: Block) -> Block:
        extent = self.original.extent(block[1])
        return extent, self.original.intent(extent)

    def _concepts(self) -> list[Block]:
        return sorted(map(self._lifted, self.kept + self.ends), key=lambda it: -len(it[0]))

    def to_rows(self) -> list[list[Any]]:
        rows = [
            [as_text(objects), as_text(attributes), *ranks, "yes" if is_concept else "no"]
            for objects, attributes, *ranks, is_concept in self.matrices
        ]
        return [[field.replace("_", " ") for field in FullMatrix._fields], *rows]

    def to_json(self) -> dict[str, Any]:
        return {
            "reduction": None if self.reduction is None else self.reduction.account.to_json(),
            "full_matrices": [matrix._asdict() for matrix in self.matrices],
            "concepts": [
                {"extent": extent, "intent": intent, "support": len(extent)}
                for extent, intent in self._concepts()
            ],
            "complete": self.complete,
        }

    def text(self) -> str:
        given, other = (
            ("objects", "object") if self.side == "attribute" else ("attributes", "attribute")
        )
        listed = f"{len(self.matrices):,}" if self.complete else f"the first {len(self.matrices):,}"
        concepts = self._concepts()
        steps = [
            "Step 1. Take the context as it is."
            if self.reduction is None
            else f"Step 1. Reduce the context.\n\n{self.reduction.account!r}",
            repr(self.context),
            f"Step 2. List the greatest {self.side} full matrices: each set of {given}, with all "
            f"the {self.side}s\nthat go with every one of them. Neither side may be empty. "
            f"Here are {listed}.",
            text_table([list(map(str, row)) for row in self.to_rows()]),
            f"Step 3. Keep those that are also greatest {other} full matrices: {len(self.kept):,}.",
            _table(self.kept),
            f"Step 4. Add the top and the bottom, if they have an empty side: {len(self.ends)}.",
            _table(self.ends),
            f"With the original names, that makes {counted(len(concepts), 'concept')}"
            + ("." if self.complete else ", and the limit may have left out others."),
            _table(concepts),
        ]
        return "\n\n".join(filter(None, steps)) + "\n"


def _table(blocks: list[Block]) -> str:
    rows = [list(map(as_text, block)) for block in blocks]
    return text_table([["extent", "intent"], *rows]) if rows else ""
