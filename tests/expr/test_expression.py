import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opcheck.expr.expression import Expression, Unbound, Unevaluable


def _combined(parts):
    operators = st.sampled_from(["+", "-", "*", "/", "//", "%", "<", "<=", "==", "!=", "and", "or"])
    return st.one_of(
        st.builds("({} {} {})".format, parts, operators, parts),
        st.builds("({} if {} else {})".format, parts, parts, parts),
        st.builds("({} <= {} < {})".format, parts, parts, parts),
        st.builds("({} {})".format, st.sampled_from(["-", "not"]), parts),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), parts, parts),
    )


ARITHMETIC = st.recursive(
    st.sampled_from(["A", "B", "0", "1", "7", "2.5"]), _combined, max_leaves=8
)


@settings(max_examples=200)
@given(ARITHMETIC, st.integers(-3, 9), st.integers(0, 9))
def test_arithmetic_agrees_with_python(text, a, b):
    scope = {"A": a, "B": b}
    try:
        want = eval(text, {}, scope)
    except ZeroDivisionError:
        with pytest.raises(Unevaluable):
            Expression(text).evaluate(scope)
    else:
        assert Expression(text).evaluate(scope) == want


_TOKENS = (
    "A s x ( ) [ ] , : . 0 -1 99 1e308 'a' null + * ** / % < in not if else max sum prod shape"
)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(_TOKENS.split()), min_size=1, max_size=7))
def test_any_text_has_a_value_or_is_refused(tokens):
    try:
        Expression(" ".join(tokens)).evaluate({"A": 3, "s": [1, 2], "x": np.arange(3)})
    except (ValueError, Unbound) as error:
        assert str(error)


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "open('a')",
        "A.real",
        "().__class__",
        "(lambda: 1)()",
        "[n for n in A]",
        "(A := 1)",
        "f'{A}'",
        "max(*A)",
        "max(A, key=A)",
        "1 << 99",
        "b'a'",
        "-" * 400 + "1",
        "1+" * 400 + "1",
    ],
)
def test_nothing_but_arithmetic_parses(text):
    with pytest.raises(ValueError):
        Expression(text)


@pytest.mark.parametrize("text", ["9**9**9", "'a' * 10**12", "x[:, null] * x", "x // 0", "x[7]"])
def test_what_would_fill_the_memory_or_has_no_value(text):
    with pytest.raises(Unevaluable):
        Expression(text).evaluate({"x": np.arange(3)})


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("ids == -100 or 0 <= ids < 5", True),
        ("ids == -100 or 0 <= ids < 4", False),
        ("not ids == 4", False),
        ("not ids == 3", True),
        ("ids in (-100, 0, 4)", True),
        ("ids not in (0, 1)", False),
        ("ids < 5 and pair >= 1", True),
        ("ids < 5 and pair >= 2", False),
        ("any(ids == 4) and not all(ids == 4)", True),
    ],
)
def test_a_condition_holds_element_by_element(text, holds):
    scope = {"ids": np.array([-100, 0, 4]), "pair": [1, 2]}
    assert Expression(text).holds(scope) is holds


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("broadcast((2, 1, 0), (3, 1))", (2, 3, 0)),
        ("reduced((2, 3, 4), -2, true)", (2, 1, 4)),
        ("reduced((2, 3, 4), 0)", (3, 4)),
        ("prod((2, 3, 4)) + sum((1, 2)) + max(())", 27),
        ("lcm(4, 6) // gcd(4, 6)", 6),
        ("3**40", 3**40),
        ("A if known(A) else 5", 5),
        ("null or 2", 2),
    ],
)
def test_functions(text, want):
    assert Expression(text).evaluate({}) == want


def test_it_survives_pickling():
    assert pickle.loads(pickle.dumps(Expression("4*D"))).evaluate({"D": 2}) == 8
