"""The manual names everything that users can set, and its examples run."""

import re
import shlex
from typing import get_args

import click
import pytest
from support import REPOSITORY, run, write

from corpusbuilder import cleaners, limits
from corpusbuilder.commands import MODULES, main
from corpusbuilder.manifest import Part, load_manifest, schema
from corpusbuilder.settings.baseline import BaselineSettings
from corpusbuilder.settings.corpus import CorpusSettings, Format

PAGES = {
    path.name: path.read_text("utf-8") for path in [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]
}
MANUAL = "\n".join(PAGES.values())
TABLES = [
    schema.ManifestFile,
    schema.AuthorEntry,
    schema.QueryEntry,
    schema.WorkEntry,
    Part,
    CorpusSettings,
    BaselineSettings,
]


def blocks(language, text):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def undocumented(names, text=MANUAL):
    return [name for name in names if not re.search(rf"`\"?{re.escape(name)}(?![\w-])", text)]


def test_every_command_and_option_is_documented():
    commands = [main.get_command(click.Context(main), name) for name in MODULES]
    options = {p.opts[0] for command in commands for p in command.params if isinstance(p, click.Option)}
    assert undocumented(MODULES, PAGES["commands.md"]) == []
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", MANUAL)] == []


def test_every_manifest_key_rule_and_format_is_documented():
    assert undocumented({key for table in TABLES for key in table.__struct_encode_fields__}) == []
    assert undocumented(cleaners.RULES, PAGES["cleaning.md"]) == []
    assert undocumented(get_args(Format), PAGES["formats.md"]) == []


def test_the_stated_limits_are_the_real_ones():
    for name in filter(str.isupper, vars(limits)):
        value = getattr(limits, name)
        assert (f"| {value // 10**6} MB" if name.endswith("BYTES") else f"| {value:,}") in PAGES["limits.md"]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = REPOSITORY if page == "README.md" else REPOSITORY / "docs"
    for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", PAGES[page]):
        assert (folder / (file or page)).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", (folder / (file or page)).read_text("utf-8"), re.MULTILINE)
            assert anchor in {
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            }


@pytest.mark.parametrize("text", blocks("toml", MANUAL))
def test_manifest_examples_load(tmp_path, text):
    some_work = (
        "" if re.search(r"^\[\[(author|query)", text, re.MULTILINE) else "[[author]]\nname = 'A'\nworks = [1]"
    )
    manifest = load_manifest(write(tmp_path / "example.toml", text + some_work))
    assert manifest.works or manifest.queries


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("python", PAGES[page])])
def test_python_examples_run(workspace, page):
    run("init")
    names = {}
    for code in blocks("python", PAGES[page]):
        exec(code, names)
    assert names.keys() > {"__builtins__"}


def test_the_tutorial_runs(workspace, real_books, monkeypatch):
    monkeypatch.setenv("CORPUSBUILDER_MIRROR", str(real_books / "mirror"))
    steps = re.findall(r"^```(sh|toml)\n(.*?)^```", PAGES["tutorial.md"], re.DOTALL | re.MULTILINE)
    for language, text in steps:
        if language == "toml":
            write(workspace / "manifests/mine.toml", text)
        for line in text.splitlines() if language == "sh" else []:
            program, *arguments = shlex.split(line, comments=True)
            assert program == "corpusbuilder"
            assert run(*arguments).exit_code == ("exits 1" in line), line
    assert (workspace / "clean/mine/report/index.html").is_file()
