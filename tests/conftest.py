import os
from pathlib import Path

import pytest
from hypothesis import settings
from support import add_book, serving, write

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.register_profile("fuzz", derandomize=False, deadline=None, max_examples=5000, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_public_mirror(monkeypatch, tmp_path_factory):
    """A test that forgets to name a mirror must not reach the built-in ones."""
    monkeypatch.setenv("CORPUSBUILDER_MIRROR", str(tmp_path_factory.getbasetemp() / "no-mirror"))


@pytest.fixture(scope="session")
def real_books():
    """The folder of real books with their answer key."""
    if not (folder := os.environ.get("CORPUSBUILDER_TEST_DATA")):
        pytest.skip("CORPUSBUILDER_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture
def mirror(tmp_path):
    """Books 11 to 13 by Ann Ash, and 21 to 23 by Bo Birch."""
    for number in (11, 12, 13, 21, 22, 23):
        add_book(tmp_path / "mirror", number, "Ann Ash" if number < 20 else "Bo Birch")
    return tmp_path / "mirror"


@pytest.fixture
def manifest(tmp_path):
    """A manifest of the books in `mirror`."""
    return write(
        tmp_path / "manifests/tales.toml",
        '[corpus]\nchunk = "1kB"\n'
        '[[author]]\nname = "Ann Ash"\nworks = [11, 12, 13]\n'
        '[[author]]\nname = "Bo Birch"\nworks = [21, 22, 23]\n',
    )


@pytest.fixture
def server(mirror):
    with serving(mirror) as running:
        yield running


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
