"""Letters that a wrong encoding made."""

import re
from collections import Counter
from collections.abc import Iterator

from corpusbuilder.audit.records import Mend
from corpusbuilder.audit.subject import Subject, Suspicion

_SIGNS = re.compile(
    r"""
      \ufffd
    | [ÃÂÅÄ][\xa1-\xbf€‚ƒ„†‡ˆ‰Š‹Œ™š›œžŸ] | â€                   # UTF-8, read as Windows-1252
    | ‚Ä | √[^\s\d(a-z] | [вГ][Ђ©]                              # or as another code page
    | [À-ÿ]{5} | [а-яё][А-ЯЁ]{2}                                # another alphabet's code page
    | (?<=[a-z]) [\u0370-\u04ff\u2500-\u25ff\u4e00-\u9fff] [a-z]  # accents, read as another alphabet
    | (?<=[a-z]) [‚„†‡ˆ‰Š‹ŽƒÀ-ÖØ-Þ¡-ª¬®±µ¶¸¼½¾] [a-z]            # or as capitals and signs
    """,
    re.VERBOSE,
)
_ASCII = bytes(range(128))
_LETTERS_TRIED, _PLACES_TRIED = 40, 12
_FEWEST_SIGNS, _FEWEST_LOST = 3, 10
_INSIDE_A_WORD = re.compile(r"\?(?<=[a-z]\?)(?=[a-z])")


def garbled_letters(subject: Subject) -> Iterator[Suspicion]:
    kept = subject.kept
    if not (signs := _signs(kept)):
        return
    message = f"Some letters look wrongly decoded, as in “{_word_at(kept, signs[0].start())}”."
    yield Suspicion("garbled-letters", message, signs[0].span(), 100 * len(signs), _mend(subject))


def lost_letters(subject: Subject) -> Iterator[Suspicion]:
    """A conversion to ASCII leaves a question mark for each accented letter."""
    if len(marks := list(_INSIDE_A_WORD.finditer(subject.kept))) >= _FEWEST_LOST:
        message = f"Some letters are question marks, as in “{_word_at(subject.kept, marks[0].start())}”."
        yield Suspicion("garbled-letters", message, marks[0].span(), 100 * len(marks), None)


def _signs(text: str) -> list[re.Match[str]]:
    """Try the first few uses of the commonest characters beyond ASCII, wherever in the text they are."""
    beyond_ascii = text.encode().translate(None, _ASCII).decode()
    sample = Counter(beyond_ascii[:: len(beyond_ascii) // 5000 + 1])
    places = (at for letter, _ in sample.most_common(_LETTERS_TRIED) for at in _first_uses(text, letter))
    signs = [sign for at in sorted(places) if (sign := _SIGNS.match(text, at))]
    return signs if len(signs) >= _FEWEST_SIGNS else []


def _first_uses(text: str, letter: str) -> Iterator[int]:
    at = -1
    for _ in range(_PLACES_TRIED):
        if (at := text.find(letter, at + 1)) < 0:
            return
        yield at


def _word_at(text: str, position: int) -> str:
    before, after = text[max(0, position - 15) : position], text[position : position + 15]
    return re.split(r"\s", before)[-1] + re.split(r"\s", after)[0]


def _mend(subject: Subject) -> Mend | None:
    from charset_normalizer import from_bytes

    if subject.settings.encoding:
        return Mend("remove", "encoding", subject.settings.encoding)
    guess = from_bytes(subject.source, preemptive_behaviour=False).best()
    return Mend("set", "encoding", guess.encoding) if guess and not _signs(str(guess)) else None
