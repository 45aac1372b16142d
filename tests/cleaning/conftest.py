import pytest
from support import write

from corpusbuilder import clean_file


@pytest.fixture
def clean(tmp_path):
    """Clean a text or bytes as a saved file."""
    return lambda source, name="book.txt", **settings: clean_file(write(tmp_path / name, source), **settings)
