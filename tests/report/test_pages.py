"""What the pages say, and that a book's text stays text."""

import csv
from urllib.parse import unquote

import pytest
from lxml import html
from support import run

from corpusbuilder.baseline.results import Point
from corpusbuilder.cleaners import RULES
from corpusbuilder.report import charts
from corpusbuilder.report.palette import web_colour


def pages(report):
    return {path: html.fromstring(path.read_bytes()) for path in report.rglob("*.html")}


def text_of(path):
    return " ".join(html.fromstring(path.read_bytes()).text_content().split())


def test_every_link_leads_to_a_file_of_the_report(trained):
    found = pages(trained.report)
    assert len(found) == 4 + 6
    for path, page in found.items():
        for _, _, link, _ in page.iterlinks():
            target = (path.parent / unquote(link.partition("#")[0] or path.name)).resolve()
            assert target.is_file() and target.is_relative_to(trained.report), (path, link)


@pytest.mark.parametrize(
    ("page", "phrases"),
    [
        ("index.html", ["6 works, in 2 classes", "Tale moor1", "No work repeats another"]),
        ("audit.html", ["3 of 6 works need a look", "leftover-markup"]),
        ("results.html", ["multinomial", "Confusion", "heather", "Without names", "confident mistakes"]),
    ],
)
def test_a_page_shows_its_records(trained, page, phrases):
    assert [phrase for phrase in phrases if phrase not in text_of(trained.report / page)] == []


def test_a_hostile_book_stays_text_in_the_pages(trained):
    for path, page in pages(trained.report).items():
        assert not page.xpath("//*[@onerror] | //u | //script[not(@src)]"), path
    assert '=1+1 <img src=x onerror="window.hacked=1">' in text_of(trained.report / "audit.html")


@pytest.mark.parametrize("arguments", [[], ["owl0.txt"], ["owl0.txt", "--json"], ["owl0.txt", "--diff"]])
def test_a_hostile_book_stays_text_in_the_terminal(trained, arguments):
    shown = run("audit", trained.manifest, *arguments, "--workspace", trained.workspace).stdout
    assert "=1+1 <img" in shown and "\x1b" not in shown and "\x07" not in shown


def test_a_hostile_book_stays_text_in_a_spreadsheet(trained):
    with (trained.report.parent / "corpus/chunks.csv").open(encoding="utf-8", newline="") as index:
        cells = {cell for row in csv.reader(index) for cell in row}
    assert "'=2+2 <u>Owl" in cells and not any(cell.startswith("=") or "\x1b" in cell for cell in cells)


def test_each_rule_has_its_own_colour():
    rules = [*RULES, "cut", "start", "end", "unknown"]
    assert len(set(map(web_colour, rules))) == len(rules)


@pytest.mark.parametrize("points", [[Point(100, 1.0)], [Point(0, 0.0), Point(10, 0.5), Point(10**6, 1.0)]])
def test_a_curve_stays_inside_its_plot(points):
    assert all(0 <= dot.x <= 100 and 0 <= dot.y <= 100 for dot in charts.curve(points).dots)


def test_too_many_classes_for_a_matrix_list_their_commonest_confusions():
    assert charts.commonest_confusions("abc", [[9, 1, 0], [0, 9, 0], [4, 0, 9]]) == [
        (4, "c", "a"),
        (1, "a", "b"),
    ]
