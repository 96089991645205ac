import pytest


@pytest.fixture
def service(push_service, settings, fresh_site):
    settings.PUSH_ORIGINS = [push_service.origin]
    return push_service
