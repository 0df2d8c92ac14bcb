import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conlat
from tests.naive import rules as naive
from tests.rules.helpers import K1, context_of, numbered, spelled
from tests.strategies import small_tables


def expert_on(domain):
    def answer(question):
        verdict = conlat.check_implication(domain, *question)
        return verdict.holds or (verdict.counterexample, domain.intent([verdict.counterexample]))

    return answer


@settings(max_examples=50)
@given(small_tables(6), st.integers(0, 3), st.integers(0, 2))
def test_exploration_ends_with_the_basis_of_the_domain(table, examples, hints):
    domain = conlat.Context(table)
    start = domain.subcontext(domain.objects[:examples])
    true = sorted(naive.proper_premises(table), key=str)[::-1][:hints]
    background = [(premise, frozenset([min(conclusion)])) for premise, conclusion, _ in true]
    done = conlat.explore(start, expert_on(domain), background=background)

    every = naive.subsets(table.shape[1])
    respecting = [some for some in every if naive.close_under(background, some) == some]
    expected = naive.pseudo_closed(respecting, lambda some: naive.closure(table, some))
    accepted = [(numbered(rule.premise), numbered(rule.conclusion)) for rule in done.implications]
    assert len(accepted) == len(expected)
    assert {premise: premise | conclusion for premise, conclusion in accepted} == expected
    assert spelled(conlat.implications(done.context)) == spelled(conlat.implications(domain))
    assert done.implications.complete


@pytest.mark.parametrize(
    ("name", "attributes", "reason"),
    [
        ("x", "a", r"lacks \{c\}"),
        ("x", "abc", r"has all of \{b\}"),
        ("x", "c", r"lacks \{a\}"),
        ("x", "acd", r"lacks \{e\}, against the background implication \{d\} -> \{e\}"),
        ("g", "ac", "already an object named 'g'"),
        (" ", "ac", "needs a name"),
        ("x", "acz", "unknown attribute 'z'"),
    ],
)
def test_a_wrong_counterexample_is_refused_with_the_reason(name, attributes, reason):
    context = context_of("g:abc h:abde i:bcde j:ae k:ce")
    exploration = conlat.Exploration(context, [("d", "e")])
    while exploration.question.premise != ("a", "c"):
        exploration.accept()
    before = exploration.question
    with pytest.raises(conlat.ConlatError, match=reason):
        exploration.reject(name, list(attributes))
    assert (exploration.question, exploration.context) == (before, context)


def test_undo_returns_to_each_earlier_question():
    exploration, asked = conlat.Exploration(K1.subcontext([])), []
    expert = expert_on(K1)
    conlat.explore(exploration, lambda question: asked.append(question) or expert(question))
    for question in reversed(asked):
        exploration.undo()
        assert exploration.question == question
    with pytest.raises(conlat.ConlatError, match="no answer"):
        exploration.undo()


def test_a_session_survives_a_failing_expert(tmp_path):
    start, session, asked = K1.subcontext(["1"]), tmp_path / "k1.conlat", []
    options = {"session": session, "background": [("b", "e")]}

    def tiring(question):
        asked.append(question)
        if len(asked) == 5:
            raise TimeoutError
        return expert_on(K1)(question)

    with pytest.raises(TimeoutError):
        conlat.explore(start, tiring, **options)
    assert not conlat.read(session).implications.complete
    done = conlat.explore(start, tiring, **options)
    assert len(asked) == done.answers + 1
    assert conlat.implications(K1).equivalent([*done.implications, *done.background])
    with pytest.raises(conlat.ConlatError, match="another session"):
        conlat.explore(K1, tiring, session=session)


def test_false_background_and_unclear_answers():
    with pytest.raises(conlat.ConlatError, match=r"'1' has \{a\} but lacks \{b\}"):
        conlat.Exploration(K1, [("a", "b")])
    for answer in (None, False, "no"):
        with pytest.raises(conlat.ConlatError, match="return True"):
            conlat.explore(K1, lambda _, answer=answer: answer)
