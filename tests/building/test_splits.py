from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import add_book, index_rows, local_manifest, prose, run, two_authors, wrapped

from corpusbuilder import build_corpus
from corpusbuilder.builder.assignment import assign_sides
from corpusbuilder.errors import BuildError

SHARES = {"train": 0.75, "test": 0.25}


@pytest.fixture
def build(tmp_path):
    def build(authors, corpus="", **extra):
        return build_corpus(local_manifest(tmp_path, authors, f'chunk = "1kB"\n{corpus}', extra), tmp_path)

    return build


def sides(corpus):
    return {work.name.partition("/")[2]: set(work.chunks) for work in corpus.info.works}


@given(st.lists(st.integers(1, 200), min_size=2, max_size=9), st.integers(0, 5))
def test_whole_works_come_as_close_to_the_share_as_they_can(sizes, seed):
    placed = assign_sides({str(n): {"a": size} for n, size in enumerate(sizes)}, {}, SHARES, seed)
    tested = sum(size for n, size in enumerate(sizes) if placed[str(n)] == "test")
    possible = (sum(some) for count in range(1, len(sizes)) for some in combinations(sizes, count))
    assert abs(tested - sum(sizes) / 4) == min(abs(size - sum(sizes) / 4) for size in possible)


def test_rare_classes_reach_both_sides_among_many_shared_groups():
    sizes = {
        f"g{n}": {"common": 50 + n, f"rare{n // 2}": 1} if n < 40 else {"common": 50 + n} for n in range(300)
    }
    placed = assign_sides(sizes, {}, SHARES, 0)
    assert all(placed[f"g{n}"] != placed[f"g{n + 1}"] for n in range(0, 40, 2))
    tested = sum(sizes[group]["common"] for group in sizes if placed[group] == "test")
    assert tested / sum(size["common"] for size in sizes.values()) == pytest.approx(0.25, abs=0.01)


def test_split_by_author_and_by_label(build):
    authors = {name: {f"{name}{n}": prose(f"{name}{n}") for n in range(2)} for name in "abcd"}
    labels = {
        f"{a}{n}": f"labels = {{ genre = '{'xy'[a > 'b']}', series = '{a}' }}"
        for a in "abcd"
        for n in range(2)
    }
    for split in ("author", "series"):
        found = sides(build(authors, f'label = "genre"\nsplit = "{split}"', **labels))
        assert all(found[f"{name}0"] == found[f"{name}1"] for name in "abcd")
        assert found["a0"] != found["b0"]


def test_labels_spelt_two_ways_neither_leak_nor_pass_in_silence(build):
    labels = {"ash0": "labels.series = 'Élm'", "ash1": "labels.series = 'elm'"}
    corpus = build(two_authors() | {"ASH": {"x": prose(1), "y": prose(2)}}, 'split = "series"', **labels)
    assert len({work.group for work in corpus.info.works if work.name[-4:] in labels}) == 1
    assert any("ASH and Ash differ only" in note for note in corpus.info.notes)


def test_a_class_on_one_side_only_is_an_error(build):
    with pytest.raises(BuildError, match="The class Ash has no chunk for"):
        build(two_authors(), 'split = "author"')


def test_pins_and_a_validation_share(build):
    found = sides(
        build(two_authors(4), "validation = 0.25", ash0="split = 'test'", ash1="split = 'validation'")
    )
    assert [found[f"ash{n}"] for n in range(4)] == [{"test"}, {"validation"}, {"train"}, {"train"}]


def test_a_class_with_one_work_is_divided_into_blocks_and_the_card_says_so(build):
    corpus = build(two_authors() | {"Cedar": {"only": prose(5, 40)}})
    rows = [row for row in index_rows(corpus) if row["label"] == "Cedar"]
    train, test = ([int(row["start"]) for row in rows if row["split"] == side] for side in ("train", "test"))
    assert max(train) < min(test)
    assert all(len(found) == 1 for name, found in sides(corpus).items() if name != "only")
    assert "single work gets a block split" in (corpus.folder / "README.md").read_text()


def test_a_chunk_split_is_marked_optimistic(build):
    corpus = build(two_authors(), 'split = "chunk"')
    assert corpus.info.optimistic
    assert all(found == {"train", "test"} for found in sides(corpus).values())


def test_a_chunk_split_leaves_a_pinned_work_whole_unless_all_are_pinned(build):
    found = sides(build(two_authors(), 'split = "chunk"', ash0="split = 'test'"))
    assert (found["ash0"], found["ash1"]) == ({"test"}, {"train", "test"})
    pins = dict.fromkeys(found, "split = 'test'")
    assert set(map(len, sides(build(two_authors(), 'split = "chunk"', **pins)).values())) == {2}


def test_balance_draws_evenly_and_counts_what_it_leaves_out(build):
    authors = {"Ash": two_authors(3, 60)["Ash"], "Birch": two_authors(3, 10)["Birch"]}
    full = build(authors, "balance = false").info.counts
    info = build(authors).info
    assert all(len(set(counts.values())) == 1 for counts in info.counts.values())
    given = [work.chunks["train"] for work in info.works if work.author == "Ash" and "train" in work.chunks]
    assert max(given) - min(given) <= 1
    assert info.left_out.by_balance == {
        "Ash": sum(full[side]["Ash"] - info.counts[side]["Ash"] for side in full)
    }


def test_caps(build):
    authors = two_authors(4, 60)
    assert build(authors, "per_label = 8").info.counts == {
        "train": {"Ash": 6, "Birch": 6},
        "test": {"Ash": 2, "Birch": 2},
    }
    full = build(authors).info.counts["train"]["Ash"]
    assert build(authors, "fraction = 0.1").info.counts["train"]["Ash"] == round(full / 10)


def test_a_work_shorter_than_a_chunk_is_one_chunk(build):
    poems = {
        name: {f"{name}{n}": f"A line by {name}, number {n}." for n in range(4)} for name in ("Ash", "Birch")
    }
    assert build(poems).info.counts == {"train": {"Ash": 3, "Birch": 3}, "test": {"Ash": 1, "Birch": 1}}


def second_edition(text):
    words = text.replace(".", ";").split(" ")
    return wrapped(" ".join("amended" if n % 60 == 30 else word for n, word in enumerate(words)).upper(), 50)


@pytest.mark.parametrize(
    "copy",
    [second_edition(prose("Ash0", 40)), prose("Ash0", 8), prose("new", 10) + "\n\n" + prose("Ash0", 20)],
)
def test_editions_parts_and_collections_are_tied(build, copy):
    authors = two_authors(3, 40)
    authors["Ash"]["copy"] = copy
    (overlap,) = build(authors).info.overlaps
    assert {overlap.work, overlap.container} == {"ash/copy", "ash/ash0"}
    with pytest.raises(
        BuildError, match=r"pinned to t\w+, but they overlap|and .* to t\w+, but they overlap"
    ):
        build(authors, ash0="split = 'train'", copy="split = 'test'")


def test_a_short_quotation_ties_nothing(build):
    authors = two_authors()
    authors["Birch"]["birch0"] += "\n\n" + prose("Ash0", 1)
    assert build(authors).info.overlaps == []


def test_a_header_that_names_someone_else_stops_the_build_until_confirmed(workspace, manifest, mirror):
    add_book(mirror, 12, "Cy Cedar")
    result = run("build", manifest, "--mirror", mirror)
    assert (result.exit_code, "names Cy Cedar" in result.stderr, "confirm_author" in result.stderr) == (
        1,
        True,
        True,
    )
    manifest.write_text(manifest.read_text().replace("12,", "{ gutenberg = 12, confirm_author = true },"))
    assert run("build", manifest, "--mirror", mirror).exit_code == 0
    assert "names Cy Cedar" in (workspace / "clean/tales/corpus/README.md").read_text()
