import pytest
from hypothesis import given
from hypothesis import strategies as st

from coreclue.model.commands import COMMANDS, decode
from coreclue.model.errors import Refusal

TEST = {"do": "test", "who": "Ada", "ability": "Athletics"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], 'A command is an object with "do"'),
        ({"do": "atack"}, 'No command is called "atack". Did you mean "attack"?'),
        (TEST | {"spned": 1}, 'test has no field "spned". Did you mean "spend"?'),
        ({"do": "test", "who": "Ada"}, 'test needs "ability".'),
        (TEST | {"spend": "two"}, 'test, in "spend": expected a whole number, got text.'),
        (TEST | {"spend": True}, "got true or false"),
        (TEST | {"spend": -1}, "expected a whole number from 0"),
        (TEST | {"spend": 1001}, "expected a whole number up to 1000"),
        (TEST | {"dice": [7]}, 'in "dice": expected a whole number up to 6'),
        (TEST | {"who": "  "}, "text that is not blank"),
        (TEST | {"who": "\ud800"}, "test"),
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
        assert refusal.message.startswith(do)
