import shutil

import pytest
from support import REPOSITORY

from corpusbuilder import build_corpus


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    build_corpus(REPOSITORY / "manifests/sample.toml", folder)
    return folder


@pytest.fixture
def sample(built, workspace):
    """The path of the sample's manifest. Its corpus is in the current workspace, with no model yet."""
    shutil.copytree(built / "clean", workspace / "clean")
    return REPOSITORY / "manifests/sample.toml"


@pytest.fixture
def corpus(sample):
    return build_corpus(sample)
