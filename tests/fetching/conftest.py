import pytest

from corpusbuilder.fetchers import http


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(http, "BACKOFF_SECONDS", 0)
