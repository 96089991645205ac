import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.rules import Rules
from tests.support.random_play import VALUES, play_match

options = st.fixed_dictionaries({name: st.sampled_from(each) for name, each in VALUES.items()})
seeds = st.integers(0, 2**32)


def seats(*kinds):
    return st.lists(st.sampled_from(kinds), min_size=1, max_size=5)


@pytest.mark.parametrize("scoring", VALUES["scoring"])
@settings(max_examples=8)
@given(options=options, others=seats("human", "easy", "smart"), seed=seeds)
@pytest.mark.slow
def test_random_matches_keep_every_invariant_at_every_step(scoring, options, others, seed):
    # Blocked rounds score nothing under `pot`, so its matches are far longer.
    thoroughness = 0.2 if scoring == "pot" else 1
    play_match(Rules(**options | {"scoring": scoring}), others, seed, thoroughness)


@settings(max_examples=150)
@given(options=options, others=seats("easy", "smart"), seed=seeds)
@pytest.mark.slow
def test_matches_between_computers_end(options, others, seed):
    play_match(Rules(**options), others, seed, thoroughness=0)


@settings(max_examples=40)
@given(options=options, others=seats("expert"), seed=seeds)
@pytest.mark.slow
def test_matches_between_experts_end(options, others, seed):
    play_match(Rules(**options), others, seed, thoroughness=0)
