"""Where sentences end. It needs no model, so chunks, readers and exports agree and work offline."""

import re
from collections.abc import Iterator

_ABBREVIATIONS = (
    "Mr Mrs Ms Dr St Mt Jr Sr Messrs Mme Mlle MM Prof Rev Hon Capt Col Gen Lt Lieut Sgt Maj Gov "
    "Vol Ch vs viz cf e.g i.e"
)
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(short)}\.)" for short in _ABBREVIATIONS.split())

# A match ends where the sentence does. The leading class lets the engine skip to candidates.
SENTENCE_END = re.compile(
    rf"""[.!?…。！？؟।\n]
    (?: (?<=\n) (?=\n)                                   # a paragraph's end
      | (?<=[。！？]) [。！？」』”’）]{{0,8}}+               # scripts that put no space after it
      | (?<!\n) (?=["'”’»)\]]{{0,8}}+ \s)
        {_NOT_ABBREVIATED} (?<!\b[A-HJ-Z]\.)             # nor an initial
        ["'”’»)\]]{{0,8}}+ (?![ \n]?[ ]?[a-zß-ÿа-я.])    # “Why?” she asked.
    )""",
    re.VERBOSE,
)
TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+(?:['’-]\w+)*|--|\.\.\.|\S")


def sentence_ends(text: str) -> Iterator[int]:
    """The offset after each sentence. The last is the end of the text."""
    last = 0
    for match in SENTENCE_END.finditer(text):
        if not text[last : match.end()].isspace():
            last = match.end()
            yield last
    if text[last:].strip():
        yield len(text)


class SentenceTokenizer:
    """The same splitting, in the shape that NLTK's readers take."""

    def tokenize(self, text: str) -> list[str]:
        ends = list(sentence_ends(text))
        return [text[start:end].strip() for start, end in zip([0, *ends], ends, strict=False)]
