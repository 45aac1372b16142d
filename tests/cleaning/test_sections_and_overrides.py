import json

import pytest
from click.testing import CliRunner
from support import gutenberg_text, prose, run, write

from corpusbuilder.commands import main
from corpusbuilder.errors import CleanError, UsageError

PARTS = [prose(number, 3) for number in range(3)]
BODY = "\n\n".join(PARTS)
BOOK = gutenberg_text("Tale", "Ann Ash", f"{PARTS[0]}\n\n[Illustration: A mill]\n\n{PARTS[1]}\n\n{PARTS[2]}")


def divided(titles):
    return "\n\n\n\n".join(f"{title}\n\n{part}" for title, part in zip(titles, PARTS, strict=True))


@pytest.mark.parametrize(
    ("titles", "kind"),
    [
        (["CHAPTER I.", "CHAPTER II.", "CHAPTER III."], "chapter"),
        (["Chapter One", "Chapter Two", "Chapter Three"], "chapter"),
        (["1. A Title", "2. Another Title", "3. The Last Title"], "chapter"),
        (["LETTER I", "LETTER II", "LETTER III"], "letter"),
        (["LETTER the 1st", "LETTER 2nd", "LETTER 3rd"], "letter"),
        (["CHAPTER I. THE MILL", "CHAPTER II. “THE OWL”", 'CHAPTER III. "WHO?"'], "chapter"),
        (["FIRST ACT", "SECOND ACT", "THIRD ACT"], "act"),
        (["THE MILL", "THE OWL", "THE FLOOD"], "story"),
    ],
)
def test_sections_have_titles_and_offsets(clean, titles, kind):
    cleaned = clean(divided(titles))
    assert [(section.title, section.kind) for section in cleaned.sections] == [(t, kind) for t in titles]
    assert [cleaned.text[s.start : s.end] for s in cleaned.sections] == divided(titles).split("\n\n\n\n")


def test_a_heading_too_long_for_a_title_still_opens_its_chapter(clean):
    titles = ["CHAPTER I.", "CHAPTER II. " + "IN WHICH THE MILL BURNS; " * 9, "CHAPTER III."]
    assert [s.title for s in clean(divided(titles)).sections] == ["CHAPTER I.", "CHAPTER II.", "CHAPTER III."]


def test_entries_in_the_contents_are_no_chapters(clean):
    titles = ["CHAPTER I", "CHAPTER II", "CHAPTER III"]
    source = "\n\n".join(["CONTENTS", *titles, "To my mother", divided(titles)])
    assert [section.title for section in clean(source).sections] == titles


def test_an_act_holds_its_scenes(clean):
    first, second = clean(divided(["ACT I\n\nSCENE I. A mill.", "SCENE II. A lane.", "ACT II"])).sections
    assert [scene.title for scene in first.parts] == ["SCENE I. A mill.", "SCENE II. A lane."]
    assert second.title == "ACT II"


def test_a_work_can_give_its_heading_pattern(clean):
    titles = ["Monday, 3 May", "Tuesday, 4 May", "Friday, 7 May"]
    assert [s.title for s in clean(divided(titles), headings=r"^\w+day, \d+ May$").sections] == titles


def test_a_rule_can_be_switched_off(clean):
    assert clean(BOOK).text == BODY
    assert "[Illustration: A mill]" in clean(BOOK, disable=["illustration"]).text


def test_start_and_end_are_kept_whatever_the_wrapping(clean):
    assert clean(BOOK, start=PARTS[1][:120].rpartition(" ")[0], end=PARTS[1][-120:].strip()).text == PARTS[1]


def test_a_pattern_cuts(clean):
    assert clean(f"{PARTS[0]}\n\n-- 12 --\n\n{PARTS[1]}\n\n{PARTS[2]}", cut=[r"^-- \d+ --$"]).text == BODY


@pytest.mark.parametrize(
    "override", [{"start": "no such"}, {"end": "no such"}, {"cut": ["no such"]}, {"headings": "no such"}]
)
def test_an_override_that_matches_nothing_is_an_error(clean, override):
    with pytest.raises(CleanError, match=f"`{next(iter(override))}` matches nothing"):
        clean(BOOK, **override)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"disable": ["footnotes"]}, "Did you mean `footnote`"),
        ({"cut": ["("]}, "not a regular expression"),
        ({"select": "p >"}, "not a CSS selector"),
        ({"encoding": "klingon"}, "unknown"),
        ({"strat": "x"}, "Did you mean `start`"),
        ({"keep": "all"}, "keep"),
    ],
)
def test_a_wrong_setting_is_explained(clean, setting, message):
    with pytest.raises(UsageError, match=message):
        clean(BOOK, **setting)


def test_strip_reads_a_file_or_standard_input(tmp_path):
    assert run("strip", write(tmp_path / "tale.txt", BOOK)).stdout == f"{BODY}\n"
    assert CliRunner().invoke(main, ["strip", "-"], input=BOOK).stdout == f"{BODY}\n"
    assert json.loads(run("strip", tmp_path / "tale.txt", "--json").stdout)["metadata"]["title"] == "Tale"
    assert run("strip", tmp_path / "missing.txt").exit_code == 1
