"""Decision rules and consistency."""

from typing import Any, Unpack

from conlat.api import sinks
from conlat.api.decision.inputs import as_decision_context
from conlat.api.sinks import RunOptions, Stream, controls_of
from conlat.core.support import objects_needed
from conlat.rules.decision.comparison import compare
from conlat.rules.decision.consistency import Consistency, check
from conlat.rules.decision.context import DecisionContext
from conlat.rules.decision.planning import Groundwork, plan
from conlat.rules.decision.rules import DecisionRules, Heading
from conlat.rules.decision.search import RuleSearch
from conlat.rules.ruleset import Rules
from conlat.runtime.job import Controls
from conlat.theories.threeway.kinds import kind_named


def consistency(
    context: Any, decisions: Any, *, kind: str = "formal", scale: Any = None
) -> Consistency:
    """Tell whether a decision context is consistent, with a counterexample if it is not.

    It is *consistent* if every extent of the decision lattice is one of the condition lattice, and
    *weakly consistent* if every decision extent contains a condition extent. No lattice is built.
    The arguments are those of `decision_rules`.

    Examples
    --------
    >>> days = {"mon": ["sun", "walk"], "tue": ["sun"], "wed": ["rain"]}
    >>> verdict = consistency(days, decisions="walk")
    >>> verdict.consistent, verdict.weakly_consistent, verdict.counterexample.objects
    (False, True, ('tue',))
    """
    return check(as_decision_context(context, decisions, scale), kind_named(kind))


def _job(
    table: DecisionContext,
    kind: str,
    redundant: bool,
    min_support: float,
    controls: Controls,
    explain: bool = False,
) -> tuple[RuleSearch, Controls]:
    chosen, objects = kind_named(kind), len(table.conditions.objects)
    heading = Heading(
        chosen,
        table.conditions.attributes,
        table.decisions.attributes,
        table.scaling,
        objects,
        objects_needed(min_support, objects),
        check(table, chosen).facts,
        explain,
    )
    return plan(table, heading, controls, redundant=redundant)


def decision_rules(
    context: Any,
    decisions: Any,
    *,
    kind: str = "formal",
    all: bool = False,
    min_support: float = 0,
    explain: bool = False,
    scale: Any = None,
    **options: Unpack[RunOptions],
) -> DecisionRules:
    """Find the rules that lead from conditions to decisions.

    B -> C is a rule when the extent of the condition concept B lies within that of the decision
    concept C, and neither is empty or everything. It is *non-redundant* when no other rule has a
    premise extent at least as large and a conclusion extent at most as large.

    Parameters
    ----------
    context
        A `Context`, a path, or any table that `Context` takes.
    decisions
        The attributes that are decisions, or a column such as a class label; the rest are
        conditions. Each value of a many-valued decision becomes an attribute.
    kind
        "formal", "property", "object", "oe", "ae", "aep" or "oeo". It sets what a rule says; see
        each rule's `reading`.
    all
        Whether to include redundant rules. `stream_decision_rules` gives them in bounded memory.
    min_support
        The least extent of a premise: a number of objects, or a fraction of them.
    explain
        Whether the readings are a column of the result, and so of every export.
    scale
        How a many-valued table is scaled, as for `read`. With a many-valued decision, the other
        columns are scaled automatically.
    options
        `workers`, `cluster`, `limit`, `timeout` and `progress`, as for `concepts`.

    Raises
    ------
    TooLargeError
        If the rules, or a lattice that they need, would not fit in memory.

    Examples
    --------
    >>> days = {"mon": ["sun", "walk"], "tue": ["sun", "wind", "walk"], "wed": ["rain", "wind"]}
    >>> (rule,) = decision_rules(days, decisions="walk")
    >>> rule.reading, rule.support
    ('An object that has sun has walk.', 2)
    """
    controls, table = controls_of(options), as_decision_context(context, decisions, scale)
    rules: DecisionRules = sinks.collect(*_job(table, kind, all, min_support, controls, explain))
    return rules


def stream_decision_rules(
    context: Any,
    decisions: Any,
    *,
    kind: str = "formal",
    all: bool = False,
    min_support: float = 0,
    explain: bool = False,
    scale: Any = None,
    **options: Unpack[RunOptions],
) -> Stream:
    """Yield what `decision_rules` would return, in batches that are made as they are asked for.

    Examples
    --------
    >>> days = {"mon": ["sun", "walk"], "tue": ["sun", "wind", "walk"], "wed": ["rain", "wind"]}
    >>> [str(rule) for batch in stream_decision_rules(days, "walk", all=True) for rule in batch]
    ['{sun} -> {walk}', '{sun, wind} -> {walk}']
    """
    controls, table = controls_of(options), as_decision_context(context, decisions, scale)
    return Stream(*_job(table, kind, all, min_support, controls, explain))


def compare_rules(
    context: Any,
    decisions: Any,
    *,
    all: bool = False,
    min_support: float = 0,
    scale: Any = None,
    **options: Unpack[RunOptions],
) -> Rules:
    """Set the `property` rules of a context and of its complement beside its `aep` rules.

    Each rule B -> C comes with its `origin`, and a non-redundant `aep` rule that subsumes it: one
    whose `aep_premise` contains B and whose `aep_conclusion` lies within C. In an `aep`-consistent
    context there always is one; elsewhere `subsumed` may be False. The arguments are those of
    `decision_rules`.

    Examples
    --------
    >>> days = {"mon": ["sun", "walk"], "tue": ["rain", "read"]}
    >>> rule = compare_rules(days, decisions=["walk", "read"])[0]
    >>> rule.origin, str(rule), rule.aep_premise, rule.aep_conclusion
    ('context', '{rain} -> {read}', ('rain',), ('read',))
    """
    table = as_decision_context(context, decisions, scale)
    complement = DecisionContext(table.conditions.complement(), table.decisions.complement())
    work = Groundwork(controls := controls_of(options), "Raise it, or min_support (--min-support).")
    found = []
    for half, kind in ((table, "property"), (complement, "property"), (table, "aep")):
        job, left = _job(half, kind, all and kind != "aep", min_support, work.unlimited)
        found.append(job.collect(left))
        work.check(found[-1].complete)
    rules = compare(*found)
    if controls.limit is not None and len(rules) > controls.limit:
        rules = rules.take(slice(controls.limit))
        rules.stopped_by = "limit"
    sinks.announce_stop(rules.stopped_by, len(rules), "rules")
    return rules
