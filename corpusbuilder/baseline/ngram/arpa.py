"""Write a language model in the ARPA format, which KenLM, SRILM and IRSTLM read."""

from collections.abc import Iterator

import numpy as np

from corpusbuilder.baseline.features.streams import CHARACTER
from corpusbuilder.baseline.features.vocabulary import UNKNOWN
from corpusbuilder.baseline.ngram.language import START, LanguageModel

SPACE = "<space>"
_NEVER = -99.0  # the format's way to write a probability of zero


def arpa_lines(model: LanguageModel) -> Iterator[str]:
    words = [name.removeprefix(CHARACTER).replace(" ", SPACE) for name in model.ngrams.symbols]
    prefixes, lasts = (part.tolist() for part in model.ngrams.parts())
    levels: list[list[int]] = [[] for _ in range(model.order)]
    # Entries are numbered by length, so each finds its prefix already spelt.
    lengths = [1] * len(words)
    for prefix, last in zip(prefixes, lasts, strict=True):
        if prefix != UNKNOWN:
            words.append(f"{words[prefix]} {words[last]}")
            lengths.append(lengths[prefix] + 1)
    for number, length in enumerate(lengths):
        levels[length - 1].append(number)

    probabilities = np.minimum(model.log_probabilities / np.log(10), 0).tolist()
    probabilities[START] = _NEVER
    backoffs = (model.log_backoffs / np.log(10)).tolist()
    yield "\\data\\"
    for length, level in enumerate(levels, 1):
        yield f"ngram {length}={len(level)}"
    for length, level in enumerate(levels, 1):
        yield f"\n\\{length}-grams:"
        for number in level:
            backoff = f"\t{backoffs[number]:.7f}" if length < model.order else ""
            yield f"{probabilities[number]:.7f}\t{words[number]}{backoff}"
    yield "\n\\end\\"
