"""Text that cleaning should have removed. A search of the whole work starts from a rare word or mark."""

import re
from collections.abc import Iterable, Iterator

from corpusbuilder.audit import mends
from corpusbuilder.audit.checks.prose import length
from corpusbuilder.audit.records import Mend
from corpusbuilder.audit.subject import Span, Subject, Suspicion
from corpusbuilder.naming import counted

_CREDIT_WORDS = (b"proofread", b"digiti")
_DISTRIBUTOR_WORDS = (b"gutenberg", b"book", b"text", b"commons")
_DISTRIBUTOR = re.compile(
    rb"""proje[ck]+t\w?[\s_-]{1,9}gutenberg | gutenberg[.-](?:org|net|tm|ca) | creative\ commons
       | (?<![\w\x80-\xff?])e-?(?:book|text)s?\b""",
    re.VERBOSE,
)
_LEGAL = re.compile(
    rb"""small\s+print! | electronic\s+(?:work|version|edition|text) | public\s+domain\s+in
       | terms\s+of\s+(?:use|service)\b | privacy\s+policy | uses\s+cookies""",
    re.VERBOSE,
)
_CREDITS = re.compile(
    rb"""distributed\s+proof | proof-?read(?:ing\s+team|\s+by)
       | (?:scanned|digiti[sz]ed|ocr.?e?d)\s+(?:by|from)\b
       | internet\s+archive | \n\n[^\w\n]{0,9}(?:produced|transcribed|typed|html\ version)\s+(?:by|from)""",
    re.VERBOSE,
)
_TRANSCRIBER = re.compile(rb"(?:transcriber|preparer|redactor)\S{0,2}\s+note|not[ae]s? d\w+ tra[ns]+cri")
_URL = r"(?i)(?:https?://|ftp://|www\.)[\w-]+\.\S+"
_EMAIL = r"[\w.+-]{1,40}@[\w-]{1,40}\.[\w.]{2,40}"
_MARKUP = {
    "<": r"(?i)</?(?:[pibau]|em|[bh]r|div|span|h\d|img|font|t[dr]|su[bp]|sc|strong)(?: [^<>]{0,300})?/?>",
    "&": r"&(?:[a-zA-Z]{2,8}|#\d{2,5}|#x[\da-fA-F]{2,4});",
}
_TAGS = {
    "illustration": r"(?i)\[(?:illus|picture|image)[^\[\]]{0,2000}\]",
    "footnote": r"(?i)\[(?:footnote[^\[\]]{0,2000}|(?<=\S\[)\d{1,3})\]",
    "sidenote": r"(?i)\[sidenote[^\[\]]{0,2000}\]",
    "page-number": r"(?i)\[(?:pg|page|p\.) ?\w{1,6}\]|\{\d{1,4}\}",
}
_FEWEST_TAGS = 3
_SMALL_PRINT = re.compile(rb"licen[cs]e|copyright|warrant|refund|donat|liab|agreement")
_LONGEST_GAP = 2500


def licence(subject: Subject) -> Iterator[Suspicion]:
    places = _anywhere(subject, _DISTRIBUTOR_WORDS, _DISTRIBUTOR) + _at_the_edges(subject, _LEGAL)
    if passages := _passages(subject, places):
        mend = mends.enabling(subject, "header", "footer", "notice", "furniture")
        yield _left(subject, "leftover-licence", "The distributor's text", passages, mend)


def credits(subject: Subject) -> Iterator[Suspicion]:
    places = _anywhere(subject, _CREDIT_WORDS, _CREDITS) + _at_the_edges(subject, _CREDITS)
    if subject.settings.keep == "text":
        places += _anywhere(subject, [b"transcriber"], _TRANSCRIBER) + _at_the_edges(subject, _TRANSCRIBER)
    if passages := _passages(subject, places):
        mend = mends.enabling(subject, "credits", "transcriber-note", "header")
        yield _left(subject, "leftover-credits", "A credit or a transcriber's note", passages, mend)


def urls(subject: Subject) -> Iterator[Suspicion]:
    has_url = b"www." in subject.lowered or (b"/" in subject.lowered and b"://" in subject.lowered)
    patterns = [_URL] * has_url + [_EMAIL] * (b"@" in subject.lowered)
    yield from _matches(subject, "leftover-url", "A web or e-mail address", patterns, fewest=1)


def markup(subject: Subject) -> Iterator[Suspicion]:
    patterns = [pattern for mark, pattern in _MARKUP.items() if mark in subject.kept]
    yield from _matches(subject, "leftover-markup", "HTML", patterns, _FEWEST_TAGS)


def tags(subject: Subject) -> Iterator[Suspicion]:
    if subject.settings.keep == "text" and ("[" in subject.kept or "{" in subject.kept):
        for found in _matches(subject, "leftover-tags", "A bracketed tag", _TAGS.values(), _FEWEST_TAGS):
            yield found._replace(mend=mends.enabling(subject, *_TAGS) or found.mend)


def _anywhere(subject: Subject, words: Iterable[bytes], pattern: re.Pattern[bytes]) -> list[int]:
    """Finding a word is many times as quick as a pattern, which need only confirm it."""
    suspects = (at for word in words for at in subject.find(word))
    return [at for at in suspects if pattern.search(subject.lowered, max(0, at - 20), at + 30)]


def _at_the_edges(subject: Subject, pattern: re.Pattern[bytes]) -> list[int]:
    return [
        m.end() - 1 for a, b in subject.edges for m in pattern.finditer(subject.lowered, max(0, a - 9), b)
    ]


def _passages(subject: Subject, places: list[int]) -> list[Span]:
    """The paragraphs at `places`, joined where nothing or only small print stands between them."""
    passages: list[Span] = []
    for place in sorted(places):
        if passages and place < passages[-1][1]:
            continue
        start, end = subject.paragraph_at(place)
        if passages and start - passages[-1][1] <= _LONGEST_GAP:
            gap = subject.lowered[passages[-1][1] : start]
            if len(gap.split()) < 10 or _SMALL_PRINT.search(gap):
                start = passages.pop()[0]
        passages.append((start, max(end, place + 1)))
    return passages


def _left(subject: Subject, name: str, what: str, passages: list[Span], mend: Mend | None) -> Suspicion:
    longest = max(passages, key=lambda span: span[1] - span[0])
    mend = mend or mends.cutting_passages(subject, passages)
    return Suspicion(
        name, f"{what} is left in {counted(len(passages), 'place')}.", longest, length(passages), mend
    )


def _matches(
    subject: Subject, name: str, what: str, patterns: Iterable[str], fewest: int
) -> Iterator[Suspicion]:
    """The pattern that finds a leftover is also the one that cuts it."""
    found = {pattern: [match.span() for match in re.finditer(pattern, subject.kept)] for pattern in patterns}
    spans = sorted(span for spans in found.values() for span in spans)
    if len(spans) >= fewest:
        yield _left(subject, name, what, spans, mends.cutting(subject, filter(found.get, found)))
