import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from rulewright.save.patch import apply, diff

values = st.recursive(
    st.sampled_from([None, True, 0, 1, "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)
states = st.dictionaries(st.sampled_from("xyz"), values)


@given(states, states)
def test_a_patch_goes_both_ways_and_keeps_the_order_of_keys(old, new):
    patch = json.dumps(diff(old, new))
    value = copy.deepcopy(old)
    assert apply(value, json.loads(patch))
    assert json.dumps(value) == json.dumps(new)
    assert apply(value, json.loads(patch), backward=True)
    assert json.dumps(value) == json.dumps(old)


def test_a_patch_says_when_it_meets_another_value_than_it_was_made_from():
    patch = diff({"hp": 100, "hand": [1, 2]}, {"hp": 61, "hand": [1]})
    assert not apply({"hp": 900, "hand": [1, 2]}, patch)
    assert not apply({"hp": 100, "hand": [1, 3]}, patch)


def test_a_patch_holds_only_what_changed():
    old = {"players": {str(n): {"hp": 100} for n in range(500)}}
    new = copy.deepcopy(old)
    new["players"]["7"]["hp"] = 61
    assert diff(old, new) == [(["players", "7", "hp"], None, 100, 61)]
