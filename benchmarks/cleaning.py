"""`clean_file` beside other cleaners, in one process, with the reading of the files included."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import html2text
from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning
from gutenbergpy.textget import strip_headers
from gutenfetchen import cleaner
from resiliparse.extract.html2text import extract_plain_text

import corpusbuilder as cb
from benchmarks.measuring import Timing, best, heading, row, time_call

Cleaner = Callable[[Path], object]

_TURNS = 3
# gutenfetchen is slow enough that a sample of the files will do.
_SAMPLE_STEP = 8


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")


def _gutenfetchen(path: Path) -> None:
    with TemporaryDirectory() as folder:  # It rewrites its input.
        (copy := Path(folder, path.name)).write_text(_read(path), encoding="utf-8")
        cleaner.clean_file(copy)


def _ours(keep: str) -> Cleaner:
    return lambda path: cb.clean_file(path, keep=keep).text


def _compare(kind: str, files: Sequence[Path], keeps: Sequence[str], peers: dict[str, Cleaner]) -> None:
    def timer(clean: Cleaner) -> Timing:
        return time_call(lambda: all(clean(path) or True for path in files))

    timings = best(_TURNS, *(partial(timer, clean) for clean in [*map(_ours, keeps), *peers.values()]))
    size = sum(path.stat().st_size for path in files)
    for keep, ours in zip(keeps, timings, strict=False):
        for name, peer in zip(peers, timings[len(keeps) :], strict=True):
            row(f'{len(files)} {kind} files, `keep="{keep}"`', ours, name, peer, size)


def measure(books: Path) -> None:
    warnings.simplefilter("ignore", XMLParsedAsHTMLWarning)
    heading("Cleaning")
    texts, pages = sorted(books.rglob("*.txt")), sorted(books.rglob("*.htm*"))
    _compare("text", texts, ["text", "book"], {"gutenbergpy": lambda path: strip_headers(path.read_bytes())})
    _compare("text", texts[::_SAMPLE_STEP], ["text"], {"gutenfetchen": _gutenfetchen})
    html_peers: dict[str, Cleaner] = {
        "html2text": lambda path: html2text.html2text(_read(path)),
        "BeautifulSoup": lambda path: BeautifulSoup(_read(path), "lxml").get_text(),
        "resiliparse": lambda path: extract_plain_text(_read(path)),
    }
    _compare("HTML", pages, ["text"], html_peers)
