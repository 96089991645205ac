import pytest


@pytest.fixture(autouse=True)
def _site_with_the_same_deals(fresh_site, same_deals):
    pass
