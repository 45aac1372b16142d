"""Masks proper names, from the evidence of capital letters in the text itself."""

import re
from collections import Counter
from collections.abc import Sequence

PLACEHOLDER = "PROPN"

_SHORT_TITLES = "mr mrs ms dr st messrs mme mlle m prof rev capt col gen lt sgt"
_TITLES = frozenset(
    f"{_SHORT_TITLES} miss mister master sir madam madame mademoiselle monsieur lady lord dame doctor "
    "professor reverend captain colonel major general admiral lieutenant sergeant inspector king queen "
    "prince princess duke duchess count countess earl baron aunt uncle herr frau signor señor don".split()
)
_NEVER_MASKED = _TITLES | {PLACEHOLDER.lower()}
_WORD = re.compile(r"[^\W\d_]+")
_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x2000))))
_CAPITALISED = re.compile(rf"[{_CAPITALS}](?<![^\W\d_].)(?:(?<=[OD])['’](?=[A-Z]))?[^\W\d_]+")
# What stands before a word whose capital is no accident of position.
_AFTER_TITLE = re.compile(rf"\b(?:(?:{'|'.join(_SHORT_TITLES.split())})\.?|miss|sir|lady|lord) $", re.I)
_INSIDE_SENTENCE = re.compile(r"(?:[\w,;] |\w[-'’]|\b[A-HJ-Z]\. )$")
_NAME_RUN = re.compile(rf"{PLACEHOLDER}(?:[ -]{PLACEHOLDER})+")
_INITIALS = re.compile(rf"[A-HJ-LN-Z](?<!\w.)\. ?(?:[A-Z]\. ?){{0,3}}(?={PLACEHOLDER})")
_LOOK_BACK = 9
# A word that is this much more often in lower case is an ordinary one, as in "said, The end".
_ORDINARY_RATIO = 5


def _follows(pattern: re.Pattern[str], word: re.Match[str]) -> bool:
    return bool(pattern.search(word.string, max(word.start() - _LOOK_BACK, 0), word.start()))


class Names:
    """The names of one work. The whole work decides, so that a name that opens a sentence is known."""

    def __init__(self, text: str) -> None:
        self._spellings = Counter(_WORD.findall(text))
        self._capital = Counter(
            match[0].lower()
            for match in _CAPITALISED.finditer(text)
            if not match[0].isupper() and (_follows(_INSIDE_SENTENCE, match) or _follows(_AFTER_TITLE, match))
        )

    def mask(self, text: str) -> str:
        masked = _CAPITALISED.sub(lambda word: PLACEHOLDER if self._is_name(word) else word[0], text)
        return _NAME_RUN.sub(PLACEHOLDER, _INITIALS.sub("", masked))

    def _is_name(self, match: re.Match[str]) -> bool:
        word = match[0]
        if (key := word.lower()) in _NEVER_MASKED:
            return False
        capital, lower = self._capital[key], self._spellings[key]
        if capital > lower or (capital and _follows(_AFTER_TITLE, match)):
            return True
        return capital * _ORDINARY_RATIO > lower and not word.isupper() and _follows(_INSIDE_SENTENCE, match)


def mask_names(texts: Sequence[str]) -> list[str]:
    """Mask passages that belong together, such as the chunks of one work."""
    names = Names("\n".join(texts))
    return [names.mask(text) for text in texts]
