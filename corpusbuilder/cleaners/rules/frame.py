"""Where the distributor's header ends and its footer begins."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import islice

from corpusbuilder.cleaners.document import Document, Span
from corpusbuilder.cleaners.records import Cut, Flag
from corpusbuilder.cleaners.rules.shapes import is_running

# No header or licence runs this long without naming Gutenberg. A longer stretch is the book's.
LONGEST_SILENCE = 5_000

# Patterns here read the folded text: lower case, with `?` for any other than an ASCII character.
_MARKER = re.compile(
    rb"""[\ \t?]*+ (?:
      (?P<start> \*++\ *+ start\ of\ +(?:th(?:e|is)\ +)? (?:copyrighted\ )? project\ gutenberg
               | start\ of\ th(?:e|is)\ project\ gutenberg\ e-?(?:book|text) )
    | (?P<small_print_end> \*+\ ?end\W{1,3}the\ small\ print | \*+\ +small\ print!\ for\ .{0,40}\*
                         | \["small\ print"\ v )
    | (?P<end> \*++\ *+ end\ of\ +(?:th(?:e|is)\ +)? (?:copyrighted\ )? project\ gutenberg )
    | (?P<closing> [*\[<_]*+\ *+ (?:the\ )? (?:end|fin|ende|einde|fim|fine|loppu|slut|here\ ends)\b
          (?:\ +(?:of|de|du|des|del|der|do|van|the|this|ce|dieses|diese|dit|het|etexte?s?|e-?books?)\b)*+
          \W{1,3} (?: proje[ck]?t(?:o)?[\s-]gutenberg | (?<=etext\ ) | (?<=ebook\ ) )
               | end\ of\ this\ e-?(?:text|book)\b )
    | (?P<licence> \*++\ *+start\W{1,3}(?:the\ small\ print|full\ license) | start:\ full\ license
                 | the\ full\ project\ gutenberg\S*\ license$ | \*++\ *+this\ file\ should\ be\ named )
    )""",
    re.VERBOSE | re.MULTILINE,
)
_OTHER_CLUES = (b"small print", b"end of this e", b"full license", b"should be named")
_MARKER_TAIL = re.compile(
    rb"[^\n]{0,300}?\*\*+ *$|(?:[^\n]{1,300}\n){1,4}?[^\n*]{0,300}\*\*+ *$", re.MULTILINE
)
_BANNER = re.compile(
    rb"""^\W*+ (?: (?:th(?:e|is)\ |an?\ )? project\ gutenberg(?:'s|\?s)?,?
                   (?: \ (?:of\ )?(?P<sister>canada|australia) | \ e-?(?:text|book)\b | (?<=s)\ .*,\ by\ )
                 | an?\ (?P<partner>distributed\ proofreaders\ canada)
                 | this\ e-?(?:text|book)\ (?:file\ )?is
                   \ (?:presented\ by\ project|for\ the\ use\ of\ anyone) )""",
    re.VERBOSE | re.MULTILINE,
)
_HEADER_WORDS = re.compile(
    rb"""gutenberg | \be-?(?:text|book)s?\b | copyright\ laws | small\ print | public\ domain | fadedpage
       | donations | this\ header | pgdp
       | ^\ *+(?:title|author|translator|editor|illustrator|language|edition|(?:release|posting)\ date
              |date\ [a-z\ ]{5,30}|character\ set\ encoding|credits)[a-z\ ]{0,30}:""",
    re.VERBOSE | re.MULTILINE,
)
_SISTER_CLOSING = re.compile(rb"\s*+(?:\[(?:the )?end of |\[fin de |this site is full of free|.*gutenberg)")


@dataclass
class Frame:
    start: int
    end: int
    mentions: list[int]  # of Gutenberg
    cuts: list[Cut] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)


def find_frame(document: Document) -> Frame:
    size = len(document.text)
    mentions = list(document.find(b"gutenberg", 0, size))
    markers = _markers(document, mentions)
    frame = Frame(0, size, mentions)
    banner = _BANNER.search(document.folded, 0, 600)
    if not (banner or markers):
        return frame
    _find_header(document, frame, markers, mentions, banner)
    _find_footers(document, frame, [marker for marker in markers if marker[1][0] >= frame.start], mentions)
    if frame.end == size and frame.start:
        last = next(document.between(frame.start, size, -1), None)
        if last and len(last.text) < 300 and _SISTER_CLOSING.match(document.folded, last.start):
            frame.end = last.start
            frame.cuts.append(Cut(last.start, size, "footer"))
        elif last and any(kind == "start" for kind, _ in markers):
            frame.flags.append(Flag(last.start, size, "footer-boundary"))
    return frame


def _markers(document: Document, mentions: list[int]) -> list[tuple[str, Span]]:
    folded, size = document.folded, len(document.text)
    others = []
    if mentions:
        for start, end in ((0, 30_000), (max(0, size - 30_000), size)):
            others += [at for word in _OTHER_CLUES for at in document.find(word, start, end)]
    markers: list[tuple[str, Span]] = []
    lines = {folded.rfind(b"\n", max(0, at - 80), at) + 1 for at in mentions + others}
    for start in sorted(lines):
        if (match := _MARKER.match(folded, start)) and (not markers or start >= markers[-1][1][1]):
            kind, end = str(match.lastgroup), document.line_at(start)[1]
            if kind in ("start", "end") and (tail := _MARKER_TAIL.match(folded, match.end())):
                end = tail.end()
            markers.append((kind, (start, end)))
    return markers


def _find_header(
    document: Document,
    frame: Frame,
    markers: list[tuple[str, Span]],
    mentions: list[int],
    banner: re.Match[bytes] | None,
) -> None:
    for kind, (start, end) in markers:
        if kind in ("end", "closing"):
            break
        if kind == "licence":
            continue
        # A second header may follow the first, but no text may stand between them.
        resumes = _reach(mentions, frame.start, 1500 if frame.start else LONGEST_SILENCE, start)
        if start - resumes > LONGEST_SILENCE or (resumes == frame.start and start - resumes > 1500):
            break
        if kind == "start" and frame.start and _holds_prose(document, frame.start, start):
            break
        if kind == "start" or len(document.text) - end > 200:
            frame.start = end
    if banner and not frame.start:
        frame.start = _end_of_header_words(document)
        if not banner.lastgroup:
            frame.flags.append(Flag(*document.paragraph_at(frame.start).span, "header-boundary"))
    if frame.start:
        frame.cuts.append(Cut(0, frame.start, "header"))


def _holds_prose(document: Document, start: int, end: int) -> bool:
    paragraphs = (p for p in document.between(start, end) if len(p.text) > 200 and is_running(p.text))
    return any(not _HEADER_WORDS.search(document.folded, *paragraph.span) for paragraph in paragraphs)


def _reach(mentions: list[int], start: int, first_step: int, goal: int) -> int:
    """How far mentions of Gutenberg lead from `start` with no silence between. Past `goal` is far enough."""
    step = first_step
    for number in range(bisect_right(mentions, start), len(mentions)):
        if mentions[number] - start > step or start > goal:
            break
        start, step = mentions[number], LONGEST_SILENCE
    return start


def _end_of_header_words(document: Document) -> int:
    end = strangers = 0
    for paragraph in islice(document.between(0, len(document.text)), 120):
        if _MARKER.match(document.folded, paragraph.start) and end:
            break
        if len(paragraph.text) < 2000 and _HEADER_WORDS.search(document.folded, *paragraph.span):
            end, strangers = paragraph.end, 0
        elif (strangers := strangers + max(100, len(paragraph.text))) > 250:
            break
    return end


def _find_footers(
    document: Document, frame: Frame, markers: list[tuple[str, Span]], mentions: list[int]
) -> None:
    """Cut from each closing marker for as long as the distributor speaks, or to the next book's start."""
    size, done = len(document.text), frame.start
    opening = [span for kind, span in markers if kind == "start"]
    for kind, (start, end) in markers:
        if start < done:
            continue
        if kind == "start":
            frame.cuts.append(Cut(start, end, "header"))
            frame.flags.append(Flag(start, end, "header-boundary"))
            continue
        if kind == "closing" and not frame.start and size - start > 30_000:
            continue
        following = opening[(number := bisect_right(opening, (start, end))) : number + 1]
        reach = _reach(mentions, start, LONGEST_SILENCE, following[0][0] if following else size)
        done = max(end, document.paragraph_at(reach).end)
        if following and following[0][0] <= reach:
            done = following[0][1]
        elif size - done <= (LONGEST_SILENCE if reach - start > 1000 or kind == "end" else 1000):
            done, frame.end = size, start
        else:
            frame.flags.append(Flag(start, done, "footer-boundary"))
        frame.cuts.append(Cut(start, done, "footer"))
