"""The distributor's text goes at both levels, in every era's wording, and the book stays."""

import pytest
from support import gutenberg_text, prose, wrapped

from corpusbuilder.errors import CleanError

BODY = prose("boilerplate", 12)
BOOK = wrapped(BODY)
FIELDS = "The Project Gutenberg EBook of Tale, by Ann Ash\n\nTitle: Tale\n\nAuthor: Ann Ash\n\n"
START = "*** START OF THIS PROJECT GUTENBERG EBOOK TALE ***"
END = "*** END OF THIS PROJECT GUTENBERG EBOOK TALE ***"
LICENCE = wrapped(
    "\n\n".join(["The Project Gutenberg licence lets you copy this eBook, or ask a refund."] * 30)
)
SMALL_PRINT = (
    "***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\n"
    f"{LICENCE}\n\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*"
)
OLD_BANNER = "**The Project Gutenberg Etext of Tale, by Ann Ash**\n\nPlease leave this header in place."
NOTICE = "<<THIS ELECTRONIC VERSION IS COPYRIGHT BY A LIBRARY, AND IS\nPROVIDED BY PROJECT GUTENBERG ETEXT.>>"


def framed(start=START, end=END, before="", after=""):
    return f"{FIELDS}{start}\n\n\n{before}\n\n\n\n{BOOK}\n\n\n\n{after}\n\n{end}\n\n{LICENCE}\n"


FILES = {
    "today's markers": framed(),
    "markers with no space": framed(*(m.replace("* ", "*").replace(" *", "*") for m in (START, END))),
    "markers in lower case": framed(START.lower(), END.lower()),
    "a wrapped marker": framed(START.replace("TALE", "A TALE\nOF MANY\nWORDS AND\nLINES")),
    "a number for the title": framed(START.replace("TALE", "77"), END.replace("TALE", "77")),
    "bare markers": f"{START}\n\n{BOOK}\n\n{END}\n",
    "no markers": f"{FIELDS}\n\n{BOOK}\n\n\nEnd of the Project Gutenberg EBook of Tale, by Ann Ash\n",
    "small print above": f"{OLD_BANNER}\n\n{SMALL_PRINT}\n\n\n{BOOK}\n\n"
    "End of Project Gutenberg Etext of Tale\n",
    "small print below": f"{OLD_BANNER}\n\nThis etext is free.\n\n\n\n{BOOK}\n\n\n\n{SMALL_PRINT}\n",
    "a credit": framed(before="Produced by Pat Owl and the Online Distributed\nProofreading Team"),
    "a long credit": framed(before="Scanned by Pat Owl\n\nfrom images lent by the Lakeside Library"),
    "a Dutch credit": framed(before="Geproduceerd door Pat Uil"),
    "a French credit": framed(before="Nous remercions la bibliothèque pour les images de gallica.bnf.fr."),
    "another edition": framed(before="Note: Project Gutenberg also has an HTML version of this file."),
    "a closing line": framed(after="End of Project Gutenberg's Tale, by Ann Ash"),
    "a French closing line": framed(after="Fin de Project Gutenberg Etext de Tale"),
    "an unsigned closing line": framed(after='End of "Tale" by Ann Ash'),
    "a closing line that names the etext": framed(after="End of this Etext of The Works\nTALE"),
    "notices between the acts": framed().replace(BOOK, BOOK.replace("\n\n", f"\n\n{NOTICE}\n\n", 5)),
    "Gutenberg Canada": (
        "* A Project Gutenberg Canada Ebook *\n\nThis ebook is in the Canadian public domain.\n\n"
        f"Title: Tale\nAuthor: Ash, Ann (1850-1920)\n\n\n\n{BOOK}\n\n\n[End of Tale, by Ann Ash]\n"
    ),
    "Gutenberg Australia": (
        "Project Gutenberg Australia\n\nTitle: Tale\nAuthor: Ann Ash\n\n"
        "Check the copyright laws of your land."
        f"\n\n\n\n{BOOK}\n\n\nProject Gutenberg Australia\n"
    ),
}


@pytest.mark.parametrize("keep", ["book", "text"])
@pytest.mark.parametrize("file", FILES)
def test_only_the_book_is_left(clean, file, keep):
    assert clean(FILES[file], keep=keep).text.split() == BODY.split()


def test_a_credit_below_the_title_goes_and_the_title_stays(clean):
    text = clean(framed(before="TALE\n\nThis etext was prepared by Pat Owl."), keep="book").text
    assert text.split() == ["TALE", *BODY.split()]


@pytest.mark.parametrize("keep", ["book", "text"])
def test_an_own_file_loses_no_word(clean, keep):
    draft = f"MY TALE\n\nBy Me\n\nCONTENTS\n\n1. One 3\n2. Two 9\n\nProduced by hand[1].\n\n{BOOK}\n\nINDEX\n"
    assert clean(draft, keep=keep).text.split() == draft.split()


def test_a_story_may_speak_of_gutenberg(clean):
    body = f"{BODY}\n\nIt was Gutenberg who first set the type, said he.\n\n{BODY}"
    assert clean(gutenberg_text("Tale", "Ann Ash", body)).text == body


def test_a_second_start_marker_takes_no_text_with_it(clean):
    opening = prose("opening", 1)
    assert clean(framed(before=f"{wrapped(opening)}\n\n{START}")).text == f"{opening}\n\n{BODY}"


def test_the_header_is_read_before_it_is_cut(clean):
    header = "Translator: Bo Birch\n\nLanguage: French\n\nThis is a COPYRIGHTED Project Gutenberg eBook."
    found = clean(gutenberg_text("Tale", "Ann Ash and Cy Cedar", BODY, header)).metadata
    assert (found.title, found.authors, found.translators) == ("Tale", ("Ann Ash", "Cy Cedar"), ("Bo Birch",))
    assert (found.language, found.copyrighted) == ("French", True)


@pytest.mark.parametrize(
    ("field", "author"),
    [
        ("A. B. Ash", "A. B. Ash"),
        ("A.B. Ash", "A.B. Ash"),
        ("A. Birch Ash, M.A., Ph.D.", "A. Birch Ash"),
        ("A. B. (Ann Birch) Ash", "A. B. Ash"),
        ("Ash, Ann, 1850-1920", "Ann Ash"),
    ],
)
def test_initials_belong_to_a_name_and_degrees_do_not(clean, field, author):
    assert clean(gutenberg_text("Tale", field, BODY)).metadata.authors == (author,)


@pytest.mark.parametrize(
    "entry",
    [
        "Death by Water, by Ann Ash",
        "Death by Water\n\nby Ann Ash\n\nTranslated by Bo Birch",
        "Death by Water\n#4 in our series by Ann Ash",
        "The Complete Works of Ann Ash\nDeath by water",
    ],
)
def test_a_header_with_no_fields_is_read_from_its_catalogue_entry(clean, entry):
    header = f"Keep this Project Gutenberg header. We need your donations.\n\n{entry}\n\nMay, 1994 [Etext #9]"
    found = clean(f"{header}\n\n{SMALL_PRINT}\n\n\n{BOOK}").metadata
    assert (found.title.lower(), found.authors) == ("death by water", ("Ann Ash",))


@pytest.mark.parametrize(
    "source", ["", " \n", framed().replace(BOOK, ""), f"{OLD_BANNER}\n\n{SMALL_PRINT}\n"]
)
def test_a_file_without_a_book_is_an_error(clean, source):
    with pytest.raises(CleanError, match=r"book\.txt: .*(no text|leaves nothing|licence)"):
        clean(source)
