import pytest

from helpers.search import threads


@pytest.fixture(params=[1, 3], ids=["one thread", "three threads"])
def cores(request, monkeypatch):
    """Work as if the machine had this many cores."""
    monkeypatch.setattr(threads, "count", lambda: 1 if threads._busy.locked() else request.param)
    return request.param
