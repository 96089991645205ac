"""Servers that deal the same cards at every table, for tests that play a round only to end it."""

from tests.support.site import patched

# If the host is first and people play what they can, everyone has a turn, and the round is over
# in about twenty actions.
FOR_TWO = "short 827"
FOR_THREE = "short 217"  # after the host passes once
FOR_FOUR = "short 716"  # after the first two players pass once
FOR_TWO_IF_THE_HOST_ONLY_DRAWS = "short 5536"

_PATCH = """
from game.engine import shuffle
shuffle.shuffled = lambda *given, usual=shuffle.shuffled: usual({secret!r}, 1, (), given[-1])
"""


def dealing(secret, more_changes=""):
    return patched(_PATCH.format(secret=secret) + more_changes)
