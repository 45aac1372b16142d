from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import REPOSITORY, run, write

from corpusbuilder.errors import UsageError
from corpusbuilder.manifest import load_manifest
from corpusbuilder.settings.corpus import ChunkSize

AUTHOR = '[[author]]\nname = "Zoë Ash"\n'
CLEAN = (
    f'[corpus]\nchunk = "10kB"\ntest = 0.25\n{AUTHOR}works = [161, {{ gutenberg = 121, format = "html" }}]\n'
)


@pytest.fixture
def load(tmp_path):
    return lambda content, *overrides: load_manifest(write(tmp_path / "m.toml", content), overrides)


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("0.25", '"25%"'),
        CLEAN.replace("0.25", "25%"),
        CLEAN.replace("161", '"161"').replace("121", '"121"'),
        CLEAN.replace("161", '"https://www.gutenberg.org/ebooks/161"'),
        CLEAN.replace("161", '{ url = "http://gutenberg.org/files/161/161-h/161-h.htm#link2" }'),
        CLEAN.replace("161", '"www.gutenberg.org/cache/epub/161/pg161.txt"'),
        CLEAN.replace("[corpus]", "[Corpus]").replace("name", "Name").replace("html", "HTML"),
        "```toml\n" + CLEAN.replace(" = ", "\xa0=\xa0") + "```",
        CLEAN.replace("[[author]]", "[author]"),
        CLEAN.replace("ë", "e\u0308").replace(" Ash", "  Ash "),
    ],
)
def test_a_manifest_as_people_save_it_means_the_same(load, variant):
    assert load(variant) == load(CLEAN)


@pytest.mark.parametrize("text", ["10kB", "10 KB", "10kb", " 10 kb ", "10,000 bytes", "0.01MB"])
def test_sizes_as_people_type_them(text):
    assert ChunkSize.parse(text) == (10_000, "bytes")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            f"{AUTHOR}works = [1, {{ gutenburg = 2 }}]",
            ["author 1 (Zoë Ash), works 2", "Did you mean `gutenberg`"],
        ),
        (f'[corpus]\nchunks = "1kB"\n{AUTHOR}', ["corpus", "Did you mean `chunk`"]),
        (f'chunk = "1kB"\n{AUTHOR}', ["belongs under [corpus]"]),
        (f'[corpus]\nchunk = "ten"\n{AUTHOR}', ["is no size", "256 chars"]),
        (f"[corpus]\ntest = 25\n{AUTHOR}", ["`test`", "< 1"]),
        (f'[clean]\nkeep = "txet"\n{AUTHOR}', ["Did you mean `text`"]),
        (f"{AUTHOR}works = [{{ title = 'x' }}]", ["exactly one of"]),
        (f"{AUTHOR}works = [5, 5]", ["listed twice"]),
        (f"{AUTHOR}works = []", ["`works` is empty"]),
        (f"{AUTHOR}works = ['none/*.txt']", ["no file matches", "relative to the manifest"]),
        (f"{AUTHOR}works = [{{ url = 'file:///etc/hosts' }}]", ["must start with http"]),
        (f"{AUTHOR}works = ['https://www.gutenberg.org/about/']", ["names no book"]),
        (
            f"[corpus]\nlabel = 'genre'\n{AUTHOR}works = [1, {{ gutenberg = 2, labels.genre = 'x' }}]",
            ["1 (Zoë Ash) has no `genre`"],
        ),
        ("[[author]]\nname = “Ash”", ["line 2", "curly quotes"]),
        ("[[author]]\nworks = [1]", ["add the missing key `name`"]),
        ("a = " + "[" * 5000, ["nested too deeply"]),
        ("", ["lists no works"]),
    ],
)
def test_an_error_names_the_file_the_entry_and_the_remedy(workspace, content, expected):
    result = run("build", write(workspace / "m.toml", content))
    assert result.exit_code == 2
    for words in ["m.toml", *expected]:
        assert words in result.stderr


def test_works_inherit_and_override(load):
    first, second = load(
        "[clean]\ncut = ['a']\nkeep = 'book'\n"
        f"{AUTHOR}labels = {{ genre = 'x', year = 1811 }}\n"
        "works = [1, { gutenberg = 2, labels = { genre = 'y' }, cut = ['b'], keep = 'text' }]"
    ).works
    assert (first.labels, first.clean.cut, first.clean.keep) == (
        {"genre": "x", "year": "1811"},
        ("a",),
        "book",
    )
    assert (second.labels["genre"], second.clean.cut, second.clean.keep) == ("y", ("a", "b"), "text")


@pytest.mark.parametrize("path", [r'"new drafts\*.txt"', r"'new drafts\*.txt'", r'"new drafts\\*.TXT"'])
def test_globs_and_windows_paths(tmp_path, load, path):
    write(tmp_path / "new drafts/été.txt", "a")
    write(tmp_path / "new drafts/b.TXT", "b")
    works = load(f"{AUTHOR}works = [{{ path = {path} }}]").works
    assert [work.path for work in works] == ["new drafts/b.TXT", "new drafts/été.txt"]


def test_set_overrides_with_or_without_quotes(load):
    corpus = load(
        CLEAN, "corpus.chunk=256 chars", 'corpus.split="block"', "corpus.formats=jsonl,parquet"
    ).corpus
    assert (corpus.chunk, corpus.split, corpus.formats) == ("256 chars", "block", ("jsonl", "parquet"))


def test_bundled_manifests_load():
    manifests = [load_manifest(path) for path in (REPOSITORY / "manifests").glob("*.toml")]
    assert len(manifests) == 7
    assert all(manifest.works and manifest.description for manifest in manifests)


VALUES = st.sampled_from(
    ["0", "-1", "1e999", "nan", "9" * 30, "true", "[]", "[[1]]", "{}", "''", "'²'", "'*'", "'http://['",
     "1979-05-27", '"\\u0000"', "'~nobody/x'", "'http://a:b'", f"'{'x' * 300}'", "{ a = [] }",
     "[{ label = 'a', sections = 0 }]"]
)  # fmt: skip
KEYS = st.sampled_from(
    "name works labels parts path url gutenberg follow split chunk test limit formats models version "
    "cut".split()
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["{}", "[corpus]\n{}", "[baseline]\n{}", AUTHOR + "{}", AUTHOR + "works = [{{ {} }}]"]),
    KEYS,
    VALUES,
)
def test_any_value_in_any_place_is_taken_or_refused_by_name(load, template, key, value):
    with suppress(UsageError):
        manifest = load(template.format(f"{key} = {value}") + f"\n{AUTHOR}works = [7]")
        assert 7 in [work.gutenberg for work in manifest.works]
