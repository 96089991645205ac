import pytest


@pytest.fixture(autouse=True)
def _fresh_site(fresh_site):
    pass
