import json
from typing import NamedTuple

import pytest
from support import gutenberg_text, local_manifest, prose, run

HOSTILE = '=1+1 <img src=x onerror="window.hacked=1"></script> \x1b[31m\x1b]0;owned\x07'


class Trained(NamedTuple):
    workspace: object
    manifest: object
    report: object
    hostile: str = HOSTILE


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A finished run, in which an author, a title and three books hold HTML, escapes and a formula."""
    folder = tmp_path_factory.mktemp("trained")

    def books(author, refrain):
        bodies = {f"{author}{n}": prose(f"{author}{n}").replace(". ", f". {refrain} ") for n in range(3)}
        return {
            stem: gutenberg_text(f"Tale {stem}", "Anonymous", body, refrain) for stem, body in bodies.items()
        }

    quoted = json.dumps(HOSTILE)
    manifest = local_manifest(
        folder,
        {"Brontë": books("moor", "The heather bloomed."), "=2+2 <u>Owl": books("owl", f"{HOSTILE}.")},
        extra={"owl0": f"title = {quoted}"},
    )
    result = run("run", manifest, "--workspace", folder, "--model", "majority,multinomial", "--diagnose")
    assert result.exit_code == 0, result.output
    return Trained(folder, manifest, folder / "clean/m/report")
