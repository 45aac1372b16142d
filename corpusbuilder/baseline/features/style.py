"""Measures of an English text's style, each named by the band that it falls in."""

import re
from bisect import bisect_right

_WORD = re.compile(r"\w+(?:['’]\w+)*")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?。！？]+(?!\w)|[。！？]")
_MODAL = re.compile(r"\b(?:can|could|may|might|must|shall|should|will|would|ought)\b", re.IGNORECASE)
_SPEECH = re.compile(r'["“«][^"“”«»\n]*["”»]?')


def measure(text: str) -> list[str]:
    words = _WORD.findall(text)
    if not words:
        return []
    ends = _SENTENCE_END.findall(text)
    sentences = max(len(ends), 1)
    shares = (1, 5, 10, 20, 40, 70)
    return [
        _band("words a sentence", len(words) / sentences, (8, 12, 16, 20, 25, 30, 40)),
        _band("letters a word", sum(map(len, words)) / len(words), (3.8, 4, 4.2, 4.4, 4.6, 5)),
        _band("commas a sentence", text.count(",") / sentences, (0.5, 1, 1.5, 2, 3)),
        _band("% questions", 100 * sum("?" in end or "？" in end for end in ends) / sentences, shares),
        _band("% exclamations", 100 * sum("!" in end or "！" in end for end in ends) / sentences, shares),
        _band("% modals", 100 * len(_MODAL.findall(text)) / len(words), (0.5, 1, 1.5, 2, 3, 5)),
        _band("% dialogue", 100 * sum(map(len, _SPEECH.findall(text))) / len(text), shares),
    ]


def _band(unit: str, value: float, limits: tuple[float, ...]) -> str:
    band = bisect_right(limits, value)
    if band == 0:
        return f"[under {limits[0]} {unit}]"
    if band == len(limits):
        return f"[{limits[-1]} {unit} or more]"
    return f"[{limits[band - 1]} to {limits[band]} {unit}]"
