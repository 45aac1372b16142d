import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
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
