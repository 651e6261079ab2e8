import pytest

from helpers import explore


@pytest.fixture(autouse=True)
def close_explorers():
    """Close the explorers that a test opened."""
    before = explore.live()
    yield
    for explorer in explore.live():
        if explorer not in before:
            explorer.close()
