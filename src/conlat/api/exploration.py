"""Attribute exploration with an expert that is a function."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

import conlat
from conlat.api.inputs import as_context
from conlat.errors import ConlatError
from conlat.rules.exploration import Exploration, Question

Expert = Callable[[Question], Any]
PathLike = str | os.PathLike[str]


def is_saved(source: Any) -> bool:
    """Tell whether something is the path of a saved result."""
    return isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".conlat"


def open_exploration(
    source: Any, background: Iterable[Any] | None = None, session: PathLike | None = None
) -> Exploration:
    """Begin an exploration, or take up the one that `source` is or that `session` holds."""
    if session is not None and not is_saved(session):
        raise ConlatError(f"a session is saved in a .conlat file; rename {str(session)!r}")
    source = conlat.read(source) if is_saved(source) else source
    if not isinstance(source, Exploration):
        source = Exploration(as_context(source), () if background is None else background)
    elif background is not None:
        raise ConlatError("an exploration keeps the background that it began with; leave it out")
    if session is None or not Path(session).exists():
        return source
    saved: Any = conlat.read(session)
    if not (
        isinstance(saved, Exploration)
        and saved.start == source.start
        and (background is None or saved.background.equivalent(source.background))
    ):
        raise ConlatError(
            f"{session} holds something other than an exploration of this context and background; "
            "name another session (--session), or delete that file to start again"
        )
    return saved


def explore(
    context: Any,
    expert: Expert,
    *,
    background: Iterable[Any] | None = None,
    session: PathLike | None = None,
) -> Exploration:
    """Ask an expert the fewest questions that settle every implication among some attributes.

    Parameters
    ----------
    context
        The examples known so far, as for `concepts`; or an `Exploration` to go on with.
    expert
        Takes a question, with a `premise` and a `conclusion`. Returns True if it holds, or else a
        counterexample: a new object's name and all of its attributes.
    background
        Implications known to hold, which are not asked.
    session
        A ``.conlat`` file that is saved after each answer, and resumed if it exists.

    Returns
    -------
    Exploration
        Its `implications` are those accepted, and its `context` has the counterexamples.

    Raises
    ------
    ConlatError
        If a counterexample does not refute the question, or refutes an earlier answer.

    Examples
    --------
    >>> def expert(question):
    ...     return ("penguin", ["bird"]) if "flies" in question.conclusion else True
    >>> explore({"owl": ["bird", "flies"]}, expert).implications
    1 implication
       premise  conclusion  support
    0  {}       {bird}      2
    """
    if not callable(expert):
        raise ConlatError(f"expert must be a function that answers a question, not {expert!r}")
    exploration = open_exploration(context, background, session)
    while True:
        if session is not None:
            conlat.write(exploration, session)
        if (question := exploration.question) is None:
            return exploration
        _apply(exploration, question, expert(question))


def _apply(exploration: Exploration, question: Question, answer: Any) -> None:
    if isinstance(answer, bool | np.bool_) and answer:
        exploration.accept()
    elif isinstance(answer, tuple | list) and len(answer) == 2:
        exploration.reject(*answer)
    else:
        raise ConlatError(
            f"the expert answered {answer!r} to {question}; "
            "return True, or a counterexample as (name, attributes)"
        )
