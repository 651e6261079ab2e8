import pytest

from helpers import datasets


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file, exactly as given."""

    def write(content, name="table.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Read a table from the text of its file."""
    return lambda text, **options: datasets.read_table(write(text), **options)


@pytest.fixture(scope="session")
def digits():
    return datasets.digits()
