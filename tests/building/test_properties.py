"""What holds for any manifest."""

import re
from collections import defaultdict

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import contents, index_rows, local_manifest, prose

from corpusbuilder import build_corpus
from corpusbuilder.builder.fingerprints import fingerprints
from corpusbuilder.builder.overlap import GUARANTEED_LETTERS, RUN
from corpusbuilder.builder.treatment import uniform_typography
from corpusbuilder.errors import BuildError


def letters(text):
    return re.sub(r"\W", "", text).lower()


@st.composite
def shelves(draw):
    """Works of their own text, mixed with passages from a small pool that all can draw on."""
    passage = st.one_of(st.none(), st.tuples(st.integers(0, 3), st.integers(1, 8)))
    works = st.lists(st.lists(passage, max_size=3), min_size=1, max_size=4)
    return {
        name: {
            f"{name}{n}": "\n\n".join(
                prose(*(part or (f"{name}{n}.{i}", 5))) for i, part in enumerate([*parts, None])
            )
            for n, parts in enumerate(draw(works))
        }
        for name in "abc"[: draw(st.integers(2, 3))]
    }


TABLES = st.builds(
    'chunk = "{}"\nsplit = "{}"\nbalance = {}\nseed = {}'.format,
    st.sampled_from(["200 chars", "1kB", "50 words", "3 sentences", "paragraph"]),
    st.sampled_from(["work", "work", "block", "chunk"]),
    st.sampled_from(["true", "false"]),
    st.integers(0, 9),
)


def built(folder, authors, table):
    try:
        return build_corpus(local_manifest(folder, authors, table), folder)
    except BuildError as error:
        assume("has no chunk for" not in str(error))
        raise


@settings(max_examples=40)
@given(shelves(), TABLES)
def test_no_leak_equal_classes_and_true_offsets(tmp_path_factory, authors, table):
    corpus = built(tmp_path_factory.mktemp("any"), authors, table)
    stretches = defaultdict(list)
    for row in sorted(index_rows(corpus), key=lambda row: (row["work"], int(row["start"]))):
        work = (corpus.folder.parent / f"works/{row['work']}.txt").read_text()
        start, end = int(row["start"]), int(row["end"])
        assert (corpus.folder / row["file"]).read_text() == uniform_typography(work[start:end]) + "\n"
        side = stretches[row["split"]]
        adjoins = side and side[-1][0] == work and not work[side[-1][2] : start].strip()
        side.append((work, side.pop()[1] if adjoins else start, end))
    train, test = (
        "|".join(letters(work[a:b]) for work, a, b in stretches[side]) for side in ("train", "test")
    )
    passages = {train[n : n + GUARANTEED_LETTERS] for n in range(len(train) - GUARANTEED_LETTERS + 1)}
    assert not any(test[n : n + GUARANTEED_LETTERS] in passages for n in range(len(test)))
    if corpus.info.settings.balance:
        assert all(len(set(counts.values())) == 1 for counts in corpus.info.counts.values())


@settings(max_examples=15)
@given(shelves(), TABLES, st.randoms(use_true_random=False))
def test_the_order_of_entries_changes_nothing(tmp_path_factory, authors, table, chance):
    def shuffled(entries):
        return dict(chance.sample(list(entries.items()), len(entries)))

    reordered = shuffled({name: shuffled(works) for name, works in authors.items()})
    first, second = (built(tmp_path_factory.mktemp("order"), each, table) for each in (authors, reordered))
    assert contents(first.folder) == contents(second.folder)


@given(st.integers(0, 999), st.integers(0, 300), st.integers(0, 300))
def test_a_passage_of_the_documented_length_always_shows(seed, first_offset, second_offset):
    passage = letters(prose(seed, 5))[:GUARANTEED_LETTERS]
    first, second = (
        set(fingerprints(f"{prose(name, 1)[:offset]}{passage}{prose(name, 1)}".encode()))
        for name, offset in (("a", first_offset), ("b", second_offset))
    )
    assert len(first & second) >= RUN
