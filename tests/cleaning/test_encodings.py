import pytest
from support import gutenberg_text

from corpusbuilder import limits
from corpusbuilder.errors import CleanError

FRENCH = "Le général était déjà près de la fenêtre, où sa mère rêvait."
GREEK = "Ο γέρος μυλωνάς κατέβηκε το βράδυ στο ποτάμι και κοίταξε το νερό."
CHINESE = "山下的老人每天早上都到河邊打水，然後慢慢走回家去。"


@pytest.mark.parametrize(
    ("text", "declared", "encoding"),
    [
        (FRENCH, "UTF-8", "utf-8"),
        (FRENCH, "UTF-8", "utf-8-sig"),
        (FRENCH, "UTF-8", "utf-16"),
        (FRENCH, "ISO-8859-1", "latin-1"),
        (FRENCH, "ISO-8859-1", "utf-8"),
        ("It cost £5, and the miller would not pay a penny of it.", "ASCII", "latin-1"),
        ("“It’s late—too late,” said the miller, and he went home.", "ISO-8859-1", "cp1252"),
        (GREEK, "ISO-8859-7", "iso-8859-7"),
        (CHINESE, "Big5", "big5"),
    ],
)
def test_the_letters_come_out_right(clean, text, declared, encoding):
    source = gutenberg_text("Tale", "Ann Ash", text, f"Character set encoding: {declared}")
    assert clean(source.encode(encoding)).text == text


def test_a_work_can_name_its_encoding(clean):
    assert clean(GREEK.encode("cp1253"), encoding="cp1253").text == GREEK
    with pytest.raises(CleanError, match="not in the encoding `utf-8`"):
        clean(GREEK.encode("cp1253"), encoding="utf-8")


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "an image"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"bplist00", "a web archive"),
        (b"MIME-Version: 1.0\r\nContent-Type: multipart/related;", "a web archive"),
        (b"\x1f\x8b\x08", "a compressed archive"),
        (bytes(500), "a binary file"),
    ],
)
def test_another_kind_of_file_is_refused_by_name(clean, start, kind):
    with pytest.raises(CleanError, match=f"book.txt: This is {kind}"):
        clean(start + FRENCH.encode())


def test_a_file_past_the_limit_is_refused(clean, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    with pytest.raises(CleanError, match="over the limit"):
        clean(FRENCH)


def test_a_terminals_colour_codes_leave_nothing_behind(clean):
    assert clean("The \x1b[1;32mgreen\x1b[0m mill.").text == "The green mill."
