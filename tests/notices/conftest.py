import pytest

from tests.notices.stand_in import PushService


@pytest.fixture
def service(settings):
    with PushService() as stand_in:
        settings.PUSH_STAND_IN = f"http://127.0.0.1:{stand_in.port}"
        yield stand_in
    assert stand_in.faults == []
