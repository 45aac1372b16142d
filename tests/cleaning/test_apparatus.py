"""`keep = "text"` removes what is not running text, and nothing else."""

import pytest
from support import gutenberg_text, prose, wrapped

FIRST, SECOND = prose("first", 30), prose("second", 30)
ASIDE = wrapped(prose("aside", 2))
PAGE = "\n\n\n\n"
ENTRIES = "\n".join(f"  CHAPTER {n}. The Part Called {n}      {9 * n}" for n in range(1, 9))


def book(front="", middle="", back=""):
    body = f"{front}{PAGE}CHAPTER I\n\n{wrapped(FIRST)}\n\n{middle}\n\n{wrapped(SECOND)}{PAGE}{back}"
    return gutenberg_text("The Tale", "Ann Ash", "@").replace("@", body)


CUT = {
    "title page": ("title-page", {"front": "THE TALE\n\nBY\n\nANN ASH\n\nLONDON\nOWL & CO., LTD.\n1899"}),
    "contents": ("contents", {"front": f"CONTENTS\n\n{ENTRIES}"}),
    "contents with no heading": ("contents", {"front": ENTRIES}),
    "contents at the back": (
        "contents",
        {"back": "TABLE\n\nLa belle nuit de mai.\nLe retour du vieux loup."},
    ),
    "captions": (
        "contents",
        {
            "front": "ILLUSTRATIONS\n\nShe ran down the lane with the dog at her heels\n\n"
            "He sat on the old wall"
        },
    ),
    "captions after a frontispiece": (
        "contents",
        {"front": "ILLUSTRATIONS\n\nThe mill . . . Frontispiece\n\nShe ran down the lane with the old dog"},
    ),
    "remarks between rules": (
        "transcriber-note",
        {"front": f"The Tale, by Ann Ash.\n\n{'_' * 70}\n\n{ASIDE}\n{'_' * 70}\n\nTHE TALE, BY ANN ASH."},
    ),
    "an imprint in italics": ("imprint", {"back": "_Printed by Owl, Lark & Wren, Ld., Leeds and York._"}),
    "a note": ("transcriber-note", {"back": "Transcriber's Note:\n\nObvious printer errors were corrected."}),
    "a bracketed note": ("transcriber-note", {"middle": "[Transcriber's note: a line is missing here.]"}),
    "a boxed note": (
        "transcriber-note",
        {"front": "+---------------------+\n| Transcriber's Note: |\n| Spelling is kept.   |\n+--------+"},
    ),
    "an indented note": (
        "transcriber-note",
        {
            "front": "  Nota del Transcriptor:\n\n  Se ha respetado el original.\n\n"
            "  Las versalitas se han ido."
        },
    ),
    "priced advertisements": (
        "advertisement",
        {"back": "BY THE SAME AUTHOR\n\n" + "A Second Tale. Cloth, 12mo, $1.50\n\n" * 4},
    ),
    "an index": ("index", {"back": "INDEX\n\n" + "".join(f"Topic {n}, {n}, {n + 40}\n" for n in range(9))}),
    "an imprint": ("imprint", {"back": "Printed by Owl & Sons, Edinburgh."}),
    "a picture": ("illustration", {"middle": "[Illustration: The mill,\nas seen [from] the road.]"}),
    "a picture's file": ("illustration", {"middle": "0123m"}),
    "a page number": ("page-number", {"middle": "[Pg 12]"}),
    "a side note": ("sidenote", {"middle": "[Sidenote: The mill burns.]"}),
    "a footnote": ("footnote", {"middle": "[Footnote 1: So the miller says.]"}),
    "end notes": ("footnote", {"back": "FOOTNOTES:\n\n[1] So the miller says.\n\n[2] He was wrong."}),
    "a running title": ("running-title", {"middle": "THE TALE            12"}),
    "a signed preface": ("preface", {"front": f"PREFACE\n\n{ASIDE}\n\n    GEORGE BIRCH."}),
    "a credited preface": ("preface", {"front": f"INTRODUCTION\n\nBy George Birch\n\n{ASIDE}"}),
    "a translator's preface": ("preface", {"front": f"TRANSLATOR'S PREFACE\n\n{ASIDE}"}),
}
KEPT = {
    "an unsigned preface": {"front": f"PREFACE\n\n{ASIDE}"},
    "the author's preface": {"front": f"PREFACE\n\n{ASIDE}\n\n    A. A."},
    "a preface with a dateline": {"front": f"PREFACE\n\n{ASIDE}\n\nUpper Owlton, June, 1885."},
    "an opening before the first numeral": {"front": f"{ASIDE}\n\nI."},
    "a table of figures": {
        "middle": "TABLE\n\n" + "".join(f"Owls seen in week {n}    {n}\n" for n in range(9))
    },
    "a stage direction": {"middle": "[Exit, with the lamp.]"},
    "a letter to the author": {"middle": "Ann Ash, Esq.:"},
    "an afterword": {"back": f"THE END{PAGE}{ASIDE}"},
}


@pytest.mark.parametrize("case", CUT)
def test_apparatus_goes_under_its_rule(clean, case):
    rule, places = CUT[case]
    cleaned = clean(book(**places))
    assert cleaned.text == f"CHAPTER I\n\n{FIRST}\n\n{SECOND}"
    assert rule in {cut.rule for cut in cleaned.cuts}
    assert clean(book(**places), keep="book").text.split() == book(**places).split("***")[2].split()


@pytest.mark.parametrize("case", KEPT)
def test_what_only_looks_like_apparatus_stays(clean, case):
    assert clean(book(**KEPT[case])).text.split() == book(**KEPT[case]).split("***")[2].split()


@pytest.mark.parametrize("ending", ["in the winter of 1904.", "in 1904, 1905.", "when he was 21."])
def test_a_sentence_that_ends_in_a_number_is_no_entry(clean, ending):
    opening = f"PREFACE\n\nThe miller first came to the valley and saw the wheel {ending}"
    assert clean(book(front=f"CONTENTS\n\n{ENTRIES}{PAGE}{opening}\n\n{ASIDE}")).text.startswith(opening)


FRONTS = {
    "a title page": "THE TALE\n\nBy Ann Ash",
    "contents": f"CONTENTS\n\n{ENTRIES}\n",
    "a note": "Transcriber's Note: Obvious typos were corrected.\n",
}
OPENINGS = {
    "short sentences": "The man shrugged his shoulders.\n\nIt was of no use.\n\nHe went up to bed.",
    "a sum of money": "The miller owed the bank no less than $1,250 that spring.",
    "a name like a byline": "Von Owl had lost his temper again.",
    "a city in a speech": '"Boston wants you on the telephone, sir."',
    "speech between dashes": "-- Who is there? she asked. -- Come in. -- Sit by the fire.",
    "a word that editors use": f"Much had changed since the boldest of them left. {prose('changed', 1)}",
    "a speech with such a word": '"He is spelling it all wrong," said the miller.',
    "indented text": "\n\n".join(f"      {paragraph}" for paragraph in prose("indented", 2).split("\n\n")),
    "a table": f"{ASIDE}\n\n" + "".join(f"  Owls of the kind {n}    {n * 7 % 5}\n" for n in range(1, 9)),
}


@pytest.mark.parametrize("front", FRONTS)
@pytest.mark.parametrize("opening", OPENINGS)
def test_a_story_that_opens_with_no_heading_loses_nothing(clean, front, opening):
    kept = clean(book(front=f"{FRONTS[front]}\n\n{OPENINGS[opening]}\n\n{prose('next', 2)}")).text
    assert kept.split()[: len(OPENINGS[opening].split())] == OPENINGS[opening].split()


def test_a_heading_in_the_very_middle_of_the_book_is_read_whole(clean):
    assert (
        "\n\nPREFACE\n\n" in clean(gutenberg_text("Tale", "Ann Ash", f"{ASIDE}\n\nPREFACE\n\n{ASIDE}")).text
    )


def test_a_letter_quoted_in_a_preface_does_not_sign_it(clean):
    front = f"PREFACE\n\n{ASIDE}\n\n  GEORGE BIRCH, ESQ.,\n\n  Dear Sir:\n\n{ASIDE}"
    assert clean(book(front=front)).text.split()[: len(front.split())] == front.split()


def test_a_heading_below_a_preface_is_no_signature(clean):
    assert "PREFACE" in clean(book(front=f"PREFACE\n\n{ASIDE}\n\nMILL RACE.\n\n{ASIDE}")).text


def test_a_publishers_list_after_the_end_needs_no_prices(clean):
    back = f"THE END{PAGE}Uniform with this volume.\n\nA SECOND TALE\n\n{ASIDE}"
    assert clean(book(back=back)).text.endswith(f"{SECOND}\n\nTHE END")


@pytest.mark.parametrize("note", ["[1] So he says.", "Footnote 1:\n\n  So he says."])
def test_an_anchor_goes_with_its_note(clean, note):
    assert (
        "\n\nThe mill burned, twice.\n\n" + SECOND
        in clean(book(middle=f"The mill burned[1], twice.\n\n{note}")).text
    )


def test_a_number_in_the_margin_of_verse_is_no_note(clean):
    verse = "The mill[1] burned.[2]\n\n[1] So he says.\n\n"
    verse += "The wind came down the hill,\n[2] And blew the ashes by."
    assert "And blew the ashes by." in clean(book(middle=verse)).text


def test_notes_below_the_imprint_stay_the_footnote_rules(clean):
    back = f"Printed by Owl & Sons, Ltd.{PAGE}FOOTNOTES:\n\n[1] So he says.{PAGE}OWL PRESS"
    cleaned = clean(book(middle="The mill[1] burned.", back=back))
    (cut,) = (cut for cut in cleaned.cuts if "So he says" in cleaned.extracted[cut.start : cut.end])
    assert cut.rule == "footnote"


def test_a_preface_that_may_be_a_pen_names_stays_and_is_flagged(clean):
    cleaned = clean(book(front=f"PREFACE\n\nI wrote my tale as I pleased. {ASIDE}\n\n    CURRER BIRCH."))
    assert "as I pleased" in cleaned.text
    assert [flag.name for flag in cleaned.flags] == ["unclear-preface"]


def test_a_tag_that_never_closes_takes_nothing(clean):
    cleaned = clean(book(middle="[Illustration: The mill"))
    assert SECOND in cleaned.text
    assert [flag.name for flag in cleaned.flags] == ["unclosed-tag"]


@pytest.mark.parametrize(
    "lines",
    [
        "The wind came down the hill at night,\nAnd shook the door, and blew the light;\nThe miller slept.",
        "ANN: Did you hear the wind come down the hill last night, after the lamp went out?\n"
        "BO: I did not, for I was sleeping soundly in the loft above the wheel all night.\nANN: Well.",
    ],
    ids=["verse", "transcript"],
)
def test_verse_and_transcripts_keep_their_lines(clean, lines):
    assert f"\n\n{lines}\n\n" in clean(book(middle=lines)).text


def test_emphasis_marks_go_and_typography_stays(clean):
    assert (
        "“Not that one—the old_mill,” quoth Mr. ____."
        in clean(book(middle="“Not _that one_—the old_mill,” quoth Mr. ____.")).text
    )
