"""What a rule says, in plain language."""

from typing import Any

from conlat.core.records import Pair, as_text
from conlat.theories.threeway.kinds import kind_named

Members = tuple[str, ...] | str
"""Some names, or a letter that stands for any."""

_ALL, _ANY = ("has all of", "has none of"), ("has at least one of", "lacks at least one of")


def _written(names: Members) -> str:
    return names if isinstance(names, str) else as_text(names)


def _claim(names: Members, is_any: bool, is_negative: bool) -> str:
    if isinstance(names, tuple) and len(names) == 1:
        return f"{'lacks' if is_negative else 'has'} {names[0]}"
    return f"{(_ANY if is_any else _ALL)[is_negative]} {_written(names)}"


def _claims(pair: Pair, is_any: bool) -> str:
    claims = (_claim(names, is_any, bool(place)) for place, names in enumerate(pair) if names)
    return (" or " if is_any else " and ").join(claims)


def reading(name: str, premise: Any, conclusion: Any) -> str:
    """Write a rule of some kind as a sentence."""
    kind = kind_named(name)
    is_any = kind.is_reversed
    if kind.paired == "intent":
        return f"If an object {_claims(premise, is_any)}, it {_claims(conclusion, is_any)}."

    def clause(is_negative: bool) -> str:
        if kind.flipped != "intent":
            claims = (_claim(side, is_any, is_negative) for side in (premise, conclusion))
            return "that " + " ".join(claims)
        missing = "missing " * is_negative
        return (
            f"whose {missing}conditions all lie in {_written(premise)} "
            f"has its {missing}decisions all in {_written(conclusion)}"
        )

    return f"An object {clause(False)}" + (f"; and one {clause(True)}." if kind.paired else ".")


def general_reading(name: str) -> str:
    """Say how any rule of a kind reads."""
    if kind_named(name).paired != "intent":
        return "B -> C reads: " + reading(name, "B", "C")
    letters: Any = "PNQM"
    return "(P, N) -> (Q, M) reads: " + reading(name, Pair(*letters[:2]), Pair(*letters[2:]))
