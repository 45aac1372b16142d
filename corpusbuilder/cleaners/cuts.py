"""Putting cuts in order, and applying them."""

from collections.abc import Iterable

from corpusbuilder.cleaners.records import Cut


def disjoint(text: str, cuts: Iterable[Cut]) -> list[Cut]:
    """Sort the cuts. Overlaps go to the one that starts first, and a rule's neighbouring cuts become one."""
    merged: list[Cut] = []
    done = 0
    for start, end, rule in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        if end <= max(start, done):
            continue
        if (
            merged
            and merged[-1].rule == rule
            and start - done < 200
            and "\n\n" in text[done:start]
            and (text[done:start].isspace())
        ):
            merged[-1] = Cut(merged[-1].start, end, rule)
        else:
            merged.append(Cut(max(start, done), end, rule))
        done = end
    return merged


def apply(text: str, cuts: list[Cut]) -> str:
    """The text less the cuts. The two sides of a cut are joined by the wider of the gaps beside it."""
    kept: list[str] = []
    position, gap, spans_paragraphs = 0, "", False
    for start, end, _ in (*cuts, Cut(len(text), len(text), "")):
        piece = text[position:start]
        if words := piece.strip():
            lead = piece[: piece.index(words[0])]
            if kept:
                kept.append(_joint(kept[-1], _wider(gap, lead), words, spans_paragraphs))
            kept.append(words)
            gap, spans_paragraphs = piece[len(lead) + len(words) :], False
        else:
            gap = _wider(gap, piece)
        spans_paragraphs = spans_paragraphs or (end - start > 2000 and text.find("\n\n", start, end) >= 0)
        position = end
    return "".join(kept)


def _wider(first: str, second: str) -> str:
    return first if (first.count("\n"), len(first)) > (second.count("\n"), len(second)) else second


def _joint(before: str, gap: str, after: str, spans_paragraphs: bool) -> str:
    if gap.count("\n") > 1 and after[0].islower() and (before[-1].islower() or before[-1] == ","):
        return (
            "\n" if "\n" in before[-100:].strip() else " "
        )  # A picture or a page break fell in mid-sentence.
    if spans_paragraphs and "\n" not in gap:
        return "\n\n"
    if gap == " " and after[0] in ".,;:!?)":
        return ""
    return gap
