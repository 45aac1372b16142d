"""Each concern is raised by its fault, and the line that it suggests mends the fault."""

import tomllib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REPOSITORY, gutenberg_text, prose, wrapped

from corpusbuilder.audit.concerns import CONCERNS
from corpusbuilder.audit.inspection import audit_work, find_concerns
from corpusbuilder.audit.records import toml_line
from corpusbuilder.audit.subject import Subject
from corpusbuilder.cleaners import Cleaned, Cut, Flag, Metadata, clean_bytes
from corpusbuilder.settings.clean import CleanSettings

PARAGRAPHS = prose("audit", 80).split("\n\n")
BODY = "\n\n".join(PARAGRAPHS)
FRENCH = "Le général était déjà près de la fenêtre, où sa mère préférait rêver après le dîner. " * 5
RUSSIAN = "Вечером старый мельник вышел к реке и долго смотрел на тёмную воду, вспоминая молодость. " * 5
LICENCE = "You may copy this eBook under the Project Gutenberg License, and ask for a refund. " * 9
ABOUT_ASH = "\n\n".join(f"It was then that Ash {paragraph.lower()}" for paragraph in PARAGRAPHS[:5])


def book(body=BODY, before=""):
    return gutenberg_text("Tale", "Ann Ash", "@@" + body).replace("@@", before)


def amid(passage):
    return book("\n\n".join([*PARAGRAPHS[:40], passage, *PARAGRAPHS[40:]]))


def phrase(number):
    return " ".join(PARAGRAPHS[number].split()[:3])


def subject(source, **settings):
    data = source.encode() if isinstance(source, str) else source
    chosen = msgspec.convert(settings, CleanSettings)
    return Subject(clean_bytes(data, chosen), chosen, "Ann Ash", data)


def pasted(settings, mend):
    ((key, value),) = tomllib.loads(mend.line).items()
    if mend.action == "set":
        return settings | {key: value}
    return settings | {key: [v for v in settings[key] if v not in value] if isinstance(value, list) else None}


CONTENTS = (
    "CONTENTS\n\n" + "".join(f"  {n}. The Part Called {n}      {9 * n}\n" for n in range(1, 9)) + "\n\n\n"
)
INDEX = "\n\n\n\nINDEX\n\n" + "".join(f"Topic {chr(65 + n)}, {n + 3}, {n + 40}\n" for n in range(24))
OFFERS = "\n\n\n\nNEW BOOKS\n\n" + "".join(f"OWLS, VOLUME {n}. 12mo, $1.50\n\n" for n in range(6))
PAGE = f"<html><body><p id=a>{PARAGRAPHS[0]}</p>{''.join(f'<p>{p}</p>' for p in PARAGRAPHS[1:])}"

MENDABLE = {
    "late start": ("prose-cut", book(), {"start": phrase(9)}),
    "early end": ("prose-cut", book(), {"end": " ".join(PARAGRAPHS[70].split()[-3:])}),
    "greedy pattern": ("prose-cut", book(), {"cut": ["Title", f"(?s){phrase(20)}.{{2000}}"]}),
    "pattern that takes words": ("prose-cut", book(), {"cut": [r"\bba\w+ "]}),
    "narrow select": ("unusual-share", PAGE, {"select": "#a"}),
    "footer off": ("leftover-licence", book() + wrapped(LICENCE), {"disable": ["footer"]}),
    "foreign licence": ("leftover-licence", amid("It's an e-book (from the Owl Press) " * 9 + "."), {}),
    "credit": ("leftover-credits", amid("Digitized by the Owl Club, 2004."), {}),
    "web address": ("leftover-url", amid("See https://owls.example/a?b=1 for more."), {}),
    "mail address": ("leftover-url", amid("Write to owl@owls.example for more."), {}),
    "html": ("leftover-markup", amid("He <i>would</i> go &amp; <b>stay</b>."), {}),
    "tags": ("leftover-tags", amid("[Illustration: An owl.]\n\n" * 4), {"disable": ["illustration"]}),
    "page numbers": (
        "leftover-tags",
        amid("He went {12} on {13} and {14} on."),
        {"disable": ["page-number"]},
    ),
    "advertisement": (
        "leftover-apparatus",
        book().replace("\n\n\n*** END", OFFERS + "\n*** END"),
        {"disable": ["advertisement"]},
    ),
    "contents": ("leftover-apparatus", book(before=CONTENTS + "CHAPTER I\n\n"), {"disable": ["contents"]}),
    "byline": (
        "leftover-apparatus",
        book(before="TALE\n\nBy Ann Ash\n\n\n\n"),
        {"disable": ["title-page", "running-title"]},
    ),
    "index": (
        "leftover-apparatus",
        book().replace("\n\n\n*** END", INDEX + "\n*** END"),
        {"disable": ["index"]},
    ),
    "wrong encoding": ("garbled-letters", amid(FRENCH), {"encoding": "latin-1"}),
    "undeclared encoding": ("garbled-letters", book("\n\n".join([RUSSIAN] * 9)).encode("cp1251"), {}),
    "preface": ("unclear-preface", book(f"PREFACE\n\n{ABOUT_ASH}\n\nCHAPTER I\n\n{BODY}"), {}),
}


@pytest.mark.parametrize("fault", MENDABLE)
def test_a_fault_is_found_and_its_line_mends_it(fault):
    name, source, settings = MENDABLE[fault]
    concern = find_concerns(subject(source, **settings))[0]
    assert concern.name == name
    mended = subject(source, **pasted(settings, concern.mend))
    assert find_concerns(mended) == []
    wanted = [RUSSIAN.strip()] if fault == "undeclared encoding" else PARAGRAPHS
    assert all(paragraph in " ".join(mended.cleaned.text.split()) for paragraph in wanted)


@pytest.mark.parametrize(
    "source",
    [
        book(),
        book() + wrapped(LICENCE),
        book(before="TALE\n\nBy Ann Ash\n\n\n\n" + CONTENTS + "CHAPTER I\n\n"),
        amid(FRENCH),
        amid(RUSSIAN),
        amid("山下的老人每天早上都到河边打水，然后慢慢走回家去。" * 9),
        amid("On that pretext Gutenberg took his notebook, and showed that a < b & b > c."),
        amid("The printer's proofreaders had all gone home."),
        BODY,
    ],
    ids=[
        "plain",
        "licence",
        "front matter",
        "French",
        "Russian",
        "Chinese",
        "look-alikes",
        "a trade",
        "own file",
    ],
)
def test_a_rightly_cleaned_book_has_no_concern(source):
    assert find_concerns(subject(source)) == []


def as_cleaned(text, cuts=(), flags=()):
    """What a faulty rule might return."""
    cleaned = Cleaned(text, text, list(cuts), Metadata(), list(flags), (), list, str)
    return Subject(cleaned, CleanSettings(), "Ann Ash", b"")


@pytest.mark.parametrize("rule", ["contents", "title-page", "advertisement", "footnote", "notice", "imprint"])
def test_a_rule_that_takes_a_chapter_is_caught_whatever_it_calls_it(rule):
    start, end = BODY.index(PARAGRAPHS[30]), BODY.index(PARAGRAPHS[50])
    (concern,) = find_concerns(as_cleaned(BODY, [Cut(start, end, rule)]))
    assert (concern.name, concern.mend.line) == ("prose-cut", f'disable = ["{rule}"]')
    assert concern.excerpt.first_line == 61


def test_text_that_a_footer_took_is_restored_without_the_licence():
    source = amid("*** END OF THE PROJECT GUTENBERG EBOOK TALE ***")
    text = subject(source).cleaned.extracted
    (concern,) = find_concerns(
        as_cleaned(
            text, [Cut(0, text.index(phrase(0)), "header"), Cut(text.index("*** END"), len(text), "footer")]
        )
    )
    mended = subject(source, **pasted({}, concern.mend)).cleaned.text
    assert mended.endswith(PARAGRAPHS[-1]) and "GUTENBERG" not in mended


def test_a_download_that_was_cut_short_is_broken_off():
    assert "broken-off" in [
        concern.name for concern in find_concerns(subject(book()[:20_000].rpartition(" ")[0] + " and"))
    ]


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("header-boundary", "unknown-boundary"),
        ("unclosed-tag", "unsure-rule"),
        ("a-new-doubt", "unsure-rule"),
    ],
)
def test_no_flag_of_a_rule_goes_unseen(flag, name):
    assert [concern.name for concern in find_concerns(as_cleaned(BODY, flags=[Flag(0, 50, flag)]))] == [name]


@pytest.mark.parametrize(("signature", "concerns"), [("A. A.", 0), ("Ann Ash, 1901", 0), ("J. Birch", 1)])
def test_a_preface_that_the_author_signed_is_clear(signature, concerns):
    preface = f"PREFACE\n\n{PARAGRAPHS[0]}\n\n{signature}"
    flags = [Flag(0, len(preface), "unclear-preface")]
    assert len(find_concerns(as_cleaned(f"{preface}\n\n{BODY}", flags=flags))) == concerns


@given(st.lists(st.text(), max_size=3))
def test_a_suggested_line_is_toml_and_printable(values):
    line = toml_line("cut", values)
    assert tomllib.loads(line) == {"cut": values} and line.isprintable()


PIECES = [
    "\n",
    "\n\n",
    " ",
    "ebook",
    "[Illustration]",
    "<i>",
    "Ã©",
    "İ",
    "www.a.b",
    "PREFACE",
    "\\",
    PARAGRAPHS[0],
]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_text_is_audited_and_every_suggested_cut_matches(pieces):
    source = book(before="".join(pieces) + "\n\n")
    summary, details = audit_work(subject(source))
    assert summary.cuts == len(details.cuts) and 0 < summary.share_removed < 1
    for mend in (concern.mend for concern in summary.concerns if concern.mend and concern.mend.key == "cut"):
        assert len(subject(source, **pasted({}, mend)).cleaned.text) < len(subject(source).cleaned.text)


def test_accents_that_became_question_marks_are_a_concern():
    (concern,) = find_concerns(subject(amid(FRENCH).encode("ascii", "replace")))
    assert (concern.name, concern.mend) == ("garbled-letters", None)


def test_every_concern_is_documented():
    manual = (REPOSITORY / "docs/audit.md").read_text("utf-8")
    assert [name for name in CONCERNS if f"| `{name}` |" not in manual] == []
