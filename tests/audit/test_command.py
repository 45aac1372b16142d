"""`corpusbuilder audit`, as a user runs it."""

import json
import shutil
import subprocess

import pytest
from support import gutenberg_text, local_manifest, prose, run, write

from corpusbuilder.commands.audit import concerns_line
from corpusbuilder.pipeline.project import Project

BODIES = {name: prose(name) for name in ("owl", "owl-light", "wren")}
BOOKS = {name: gutenberg_text(f"The {name.title()}", "Ash", body) for name, body in BODIES.items()}
LATE_START = 'start = "{}"'.format(" ".join(BODIES["wren"].split("\n\n")[3].split()[:3]))


@pytest.fixture
def audit(tmp_path):
    def audit(*arguments, wren="", books=BOOKS):
        manifest = local_manifest(tmp_path, {"Ash": books}, extra={"wren": wren})
        return run("audit", manifest, *arguments, "--workspace", tmp_path)

    return audit


def test_the_riskiest_work_comes_first_with_its_reasons(audit):
    result = audit(wren=LATE_START)
    first, rules, concern = result.stdout.splitlines()[1:4]
    assert "%  The Wren (wren.txt), Ash" in first
    assert "header 1" in rules and "start 1" in rules
    assert "! prose-cut: `start` removed" in concern
    assert "1 of 3 works has open concerns" in result.stdout and result.exit_code == 0


def test_a_work_shows_its_cuts_and_the_line_that_mends(audit):
    shown = audit("wren", wren=LATE_START).stdout
    assert f"To mend it, remove:  {LATE_START}" in shown
    assert 'If it is right, set:  accept = ["prose-cut"]' in shown
    assert "header  lines 1–9" in shown and "[-The Project Gutenberg eBook" in shown
    whole = audit("wren", "--full", wren=LATE_START).stdout
    assert "more characters" in shown.partition("\nCuts\n")[2]
    assert "more characters" not in whole.partition("\nCuts\n")[2]


def test_strict_fails_until_the_concern_is_accepted(audit):
    assert audit("--strict").exit_code == 0
    assert audit("--strict", wren=LATE_START).exit_code == 1
    assert audit("the owl", "--strict", wren=LATE_START).exit_code == 0
    accepted = audit("--strict", wren=f'{LATE_START}, accept = ["prose-cut"]')
    assert accepted.exit_code == 0 and "accepted prose-cut" in accepted.stdout


def test_json_gives_the_records(audit):
    works = json.loads(audit("--json", wren=LATE_START).stdout)["works"]
    assert [work["source"] for work in works if work["concerns"]] == ["wren.txt"]
    assert works[0]["concerns"][0]["mend"]["line"] == LATE_START
    (work,) = json.loads(audit("the owl", "--json").stdout)["works"]
    assert [cut["rule"] for cut in work["cuts"]] == ["header", "footer"]


def test_a_change_of_overrides_shows_both_ways(audit):
    assert "previous cleaning" not in audit("wren").stdout
    assert "now cut" in audit("wren", wren=LATE_START).stdout
    (work,) = json.loads(audit("wren", "--json").stdout)["works"]
    assert [change["now"] for change in work["changes"]] == ["kept"]
    assert work["newly_kept"] > 1000 and work["newly_cut"] == 0


def test_a_change_that_only_the_cuts_hold_is_audited(audit):
    audit()
    books = BOOKS | {"wren": BOOKS["wren"].replace("The licence stands", "Another licence stands")}
    assert "Another licence" in audit("wren", books=books).stdout


@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
def test_the_diff_applies_to_the_extracted_text(audit, tmp_path):
    path = write(tmp_path / "extracted", audit("wren", "--extracted").stdout_bytes)
    subprocess.run(["patch", path], input=audit("wren", "--diff").stdout_bytes, check=True)
    assert path.read_text().split() == BODIES["wren"].split()
    assert audit("--diff").stdout.count("\n+++ b/") == 3


@pytest.mark.parametrize(
    ("arguments", "wren", "message"),
    [
        (["heron"], "", "No work has the id or title `heron`"),
        (["owl"], "", "`owl` fits 2 works"),
        ([""], "", "No work has"),
        (["--extracted"], "", "need a WORK"),
        (["--diff", "--json"], "", "only one of"),
        ([], 'accept = ["prose-cuts"]', "Did you mean `prose-cut`?"),
    ],
)
def test_wrong_usage_is_explained(audit, arguments, wren, message):
    result = audit(*arguments, wren=wren)
    assert result.exit_code == 2 and message in result.stderr


def test_the_line_for_run_counts_the_works(tmp_path):
    with Project.open(
        local_manifest(tmp_path, {"Ash": BOOKS}, extra={"wren": LATE_START}), tmp_path
    ) as project:
        assert concerns_line(project).startswith("Audit: 1 of 3 works has open concerns. See")
