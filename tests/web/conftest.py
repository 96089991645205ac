import pytest

from game import limits


@pytest.fixture(autouse=True)
def fresh_site(db):
    for limit in vars(limits).values():
        if isinstance(limit, limits.Rate):
            limit.clear()
