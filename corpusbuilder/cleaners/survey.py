"""Running the rules over one extracted text."""

from collections.abc import Collection

import msgspec

from corpusbuilder.cleaners.document import Document
from corpusbuilder.cleaners.metadata import read_header
from corpusbuilder.cleaners.records import Cut, Extraction, Flag, Metadata
from corpusbuilder.cleaners.rules import APPARATUS, BOILERPLATE, BOILERPLATE_RULES
from corpusbuilder.cleaners.rules.book import Book, Rule
from corpusbuilder.cleaners.rules.frame import find_frame

# An unclosed tag can put a chapter inside one of these, so a longer one is kept.
_LONGEST_PRUNED = {"page-number": 80, "illustration": 3000, "sidenote": 2000, "title-page": 5000}


class Survey:
    """Finds the boilerplate at once, as no setting changes it, and the apparatus on request.

    A rule that is switched off still runs, so that the others see the book as they always do.
    """

    def __init__(self, extraction: Extraction) -> None:
        text = extraction.text
        self.document = Document(text) if extraction.is_markup else Document.tidied(text)
        self._is_markup = extraction.is_markup
        frame = find_frame(self.document)
        self._cuts = list(frame.cuts)
        self._flags = [(flag, flag.name.partition("-")[0]) for flag in frame.flags]
        self._pruned = [cut for cut in extraction.cuts if self._is_plausible(cut)]
        self._cuts += [cut for cut in self._pruned if cut.rule in BOILERPLATE_RULES]
        self.is_distributed = any(cut.rule in ("header", "footer") for cut in self._cuts)

        start = max(
            [frame.start, *(cut.end for cut in self._pruned if cut.rule == "header" and cut.start < 200)]
        )
        self.metadata = _merged(read_header(self.document.text[:start]), extraction.metadata)
        self._book = Book(
            self.document,
            start,
            max(start, frame.end),
            self.metadata,
            frame.mentions,
            bytearray(len(self.document.text)),
        )
        for cut in self._cuts:
            self._book.take(cut.start, cut.end)
        if self.is_distributed:
            self._run(BOILERPLATE)
        self.boilerplate = list(self._cuts)

    def findings(self, keep: str, disabled: Collection[str]) -> tuple[list[Cut], list[Flag]]:
        # A user's own plain file has no apparatus: all of it is theirs.
        if keep == "text" and (self.is_distributed or self._is_markup):
            for cut in self._pruned:
                if cut.rule not in BOILERPLATE_RULES:
                    self._cuts.append(cut)
                    self._book.take(cut.start, cut.end)
            self._run(APPARATUS)
        cuts = [cut for cut in self._cuts if cut.rule not in disabled]
        return cuts, sorted(flag for flag, rule in self._flags if rule not in disabled)

    def _run(self, rules: dict[str, Rule]) -> None:
        for name, rule in rules.items():
            for found in rule(self._book):
                if isinstance(found, Flag):
                    self._flags.append((found, name))
                elif found[0] < found[1]:
                    self._cuts.append(Cut(*found, name))
                    self._book.take(*found)

    def _is_plausible(self, cut: Cut) -> bool:
        longest = _LONGEST_PRUNED.get(cut.rule, max(2000, len(self.document.text) // 2))
        if cut.end - cut.start <= longest or (
            cut.rule in ("header", "footer") and cut.end - cut.start < 30_000
        ):
            return True
        self._flags.append((Flag(cut.start, cut.end, "oversized-element"), cut.rule))
        return False


def _merged(header: Metadata, markup: Metadata) -> Metadata:
    """The distributor's header, and the markup where the header is silent."""
    stated = {key: value for key, value in msgspec.structs.asdict(header).items() if value}
    return msgspec.structs.replace(markup, **stated)
