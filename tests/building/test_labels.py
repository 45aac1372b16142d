import pytest
from support import local_manifest, prose

from corpusbuilder import build_corpus
from corpusbuilder.builder.speakers import speeches
from corpusbuilder.errors import BuildError

CHAPTERS = [prose(n, 6) for n in range(4)]
NOVEL = "\n\n\n".join(
    f"CHAPTER {number}\n\n{text}" for number, text in zip(["I", "II", "III", "IV"], CHAPTERS, strict=True)
)
TURN = " ".join(CHAPTERS[2].split()[:6])


def divided(folder, parts):
    table = 'label = "part"\nchunk = "paragraph"\nbalance = false'
    corpus = build_corpus(
        local_manifest(folder, {"Ash": {"novel": NOVEL}}, table, {"novel": f"parts = {parts}"}), folder
    )
    chunks = sorted(
        (chunk for split in corpus.splits for chunk in corpus.chunks(split)), key=lambda chunk: chunk.start
    )
    return {label: [chunk.text for chunk in chunks if chunk.label == label] for label in corpus.labels}


@pytest.mark.parametrize(
    "parts",
    [
        "[{ label = 'a', sections = '1-2' }, { label = 'b', sections = '3-' }]",
        f"[{{ label = 'a' }}, {{ label = 'b', start = '{TURN.upper()}' }}]",
        f"[{{ label = 'a', end = '{' '.join(CHAPTERS[1].split()[-5:])}' }}, {{ label = 'b' }}]",
    ],
)
def test_parts_by_section_and_by_phrase(tmp_path, parts):
    halves = ["\n\n".join(half).split("\n\n") for half in (CHAPTERS[:2], CHAPTERS[2:])]
    assert divided(tmp_path, parts) == {"a": halves[0], "b": halves[1]}


def test_parts_in_equal_shares(tmp_path):
    for texts in divided(tmp_path, "['a', 'b', 'c']").values():
        assert len("".join(texts)) == pytest.approx(len(NOVEL) / 3, rel=0.1)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ("['a', { label = 'b', start = 'not there' }]", "not in the text"),
        ("[{ label = 'a', sections = '1-9' }]", "the work has 4"),
        ("[{ label = 'a', sections = '1-3' }, { label = 'b', sections = '3-4' }]", "overlaps another"),
    ],
)
def test_parts_that_do_not_fit_are_errors(tmp_path, parts, message):
    with pytest.raises(BuildError, match=message):
        divided(tmp_path, parts)


@pytest.mark.parametrize("tag", ["{}: ", "{} (aside): ", "[10:42] {}: ", "{}.\n", "{}\n", "{}. ", "{}\n\n"])
@pytest.mark.parametrize("names", [("ANN", "OLD BO"), ("Ann", "Old Bo")])
def test_speeches_leave_out_tags_and_directions(tag, names):
    ann, bo = map(tag.format, names)
    text = (
        f"ACT I\n\nSCENE I. A shed.\n\nEnter two people.\n\n{ann}Who is there? [Knocks.] Speak up.\n\n"
        f"{bo}Only me. (LAUGHTER)\n\nThunder. Enter a goat.\n\nAnd my goat.\n\n{ann}Come.\n\n[Exeunt.]\n\n"
        f"SCENE II. A field.\n\nThe same evening.\n\n{bo}Good night.\n\nExit\n"
    )
    said = {name: [text[start:end] for start, end in spans] for name, spans in speeches(text).items()}
    assert said == {
        names[0]: ["Who is there?", "Speak up.", "Come."],
        names[1]: ["Only me.", "And my goat.", "Good night."],
    }


@pytest.mark.parametrize(("ann", "bo"), [("ANN", "BIRCH OF ELM"), ("Ann", "Bir")])
def test_speeches_need_no_blank_line_between_them(ann, bo):
    text = f"{ann}. Who is there?\nSpeak up.\n{bo}. Only me.\nEnter GOAT\n"
    text += f"{ann}. Come in. Exit\n{bo}. Bye.\n<Exit"
    said = {name: [text[start:end] for start, end in spans] for name, spans in speeches(text).items()}
    assert said == {ann: ["Who is there?\nSpeak up.", "Come in."], bo: ["Only me.", "Bye."]}


def test_speakers_become_classes_and_minor_ones_are_named(tmp_path):
    lines = [f"{('ANN', 'BO')[n % 2]}: {prose(n, 1)}" for n in range(40)] + ["CY: Order, order."]
    manifest = local_manifest(
        tmp_path, {"Panel": {"debate": "\n".join(lines)}}, 'label = "speaker"\nchunk = "1kB"'
    )
    corpus = build_corpus(manifest, tmp_path)
    assert corpus.labels == ["ANN", "BO"]
    assert ":" not in "".join(corpus.data("train")[0])
    assert any("CY" in note for note in corpus.info.notes)
