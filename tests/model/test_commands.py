import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coreclue.model.commands import COMMANDS, decode
from coreclue.model.errors import Refusal
from coreclue.model.names import shortened

TEST = {"do": "test", "who": "Ada", "ability": "Athletics"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], 'A command is an object with "do"'),
        ({"do": "atack"}, 'No command is called "atack". Did you mean "attack"?'),
        (TEST | {"spned": 1}, 'test has no field "spned". Did you mean "spend"?'),
        ({"do": "test", "who": "Ada"}, "Call for a test (ability): this is needed."),
        (TEST | {"spend": "two"}, "Call for a test (points spent on the roll): give a whole number."),
        (TEST | {"spend": True}, "give a whole number."),
        (TEST | {"spend": -1}, "give a whole number from 0"),
        (TEST | {"spend": 1001}, "give a whole number up to 1000"),
        (TEST | {"dice": [7]}, "(dice): give a whole number up to 6"),
        (TEST | {"who": "  "}, "text that is not blank"),
        (TEST | {"who": "\ud800"}, "not valid Unicode"),
        (
            {"do": "adjust", "who": "Ada", "ability": "Law", "by": 5000},
            "(by how much): give a whole number up",
        ),
        ({"do": "contest", "between": ["Ada"], "ability": "Law"}, "(between): give at least 2 of them."),
    ],
)
def test_a_malformed_command_is_told_what_is_wrong(data, message):
    with pytest.raises(Refusal) as refusal:
        decode(data)
    assert message in refusal.value.message


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@given(st.data())
def test_any_fields_give_a_command_or_a_refusal(data):
    do = data.draw(st.sampled_from(list(COMMANDS)))
    fields = data.draw(st.dictionaries(st.sampled_from(COMMANDS[do].__struct_encode_fields__), anything))
    try:
        assert isinstance(decode({"do": do} | fields), COMMANDS[do])
    except Refusal as refusal:
        assert refusal.message.startswith(COMMANDS[do].__doc__)
        assert not re.search(r'[`$]|"[a-z_]+"|\b[a-z]+_[a-z]+\b', refusal.message.partition("“")[0])


@pytest.mark.parametrize(
    ("most", "expected"),
    [(30, "The ledger, found at last"), (16, "The ledger…"), (18, "The ledger, found…"), (3, "Th…")],
)
def test_a_long_quotation_is_cut_between_words(most, expected):
    assert shortened("The ledger, found\nat last", most) == expected
