"""Letters that a wrong encoding made."""

import re
from collections.abc import Iterator

from corpusbuilder.audit.records import Mend
from corpusbuilder.audit.subject import Subject, Suspicion

_SIGNS = re.compile(
    r"""(?=[^\x00-\x7f]) (?:
      \ufffd
    | [ÃÂÅÄ][\xa1-\xbf€‚ƒ„†‡ˆ‰Š‹Œ™š›œžŸ] | â€ | ‚Ä | √[^\s\d(a-z]     # UTF-8, read a byte at a time
    | [À-ÿ]{5}                                                         # another alphabet, read as Latin
    | (?<=[a-z]) [\u0370-\u04ff\u2500-\u25ff\u4e00-\u9fff] [a-z]       # Latin accents, read as another alphabet
    | (?<=[a-z]) [‚„†‡ˆ‰Š‹ŽƒÀ-ÖØ-Þ¡¢£¤¥¦§¨©ª¬®¯±µ¶¸¼½¾] [a-z]            # accents from the wrong code page
    | [а-яё][А-ЯЁ]{2} | [вГ][Ђ©]
    )""",
    re.VERBOSE,
)
_SAMPLES, _SAMPLE = 8, 4000
_FEWEST_SIGNS = 3


def garbled_letters(subject: Subject) -> Iterator[Suspicion]:
    kept = subject.kept
    if not (signs := _signs(kept)):
        return
    message = f"Some letters look wrongly decoded, as in “{_word_at(kept, signs[0].start())}”."
    yield Suspicion("garbled-letters", message, signs[0].span(), 100 * len(signs), _mend(subject))


def _signs(text: str) -> list[re.Match[str]]:
    if text.isascii():
        return []
    step = max(_SAMPLE, len(text) // _SAMPLES)
    signs = [m for start in range(0, len(text), step) for m in _SIGNS.finditer(text, start, start + _SAMPLE)]
    return signs if len(signs) >= _FEWEST_SIGNS else []


def _word_at(text: str, position: int) -> str:
    before, after = text[max(0, position - 15) : position], text[position : position + 15]
    return re.split(r"\s", before)[-1] + re.split(r"\s", after)[0]


def _mend(subject: Subject) -> Mend | None:
    from charset_normalizer import from_bytes

    if subject.settings.encoding:
        return Mend("remove", "encoding", subject.settings.encoding)
    guess = from_bytes(subject.source, preemptive_behaviour=False).best()
    return Mend("set", "encoding", guess.encoding) if guess and not _signs(str(guess)) else None
