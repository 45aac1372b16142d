"""What is done to a chunk's text to remove giveaways. Models store it, to treat new text alike."""

import re
from collections.abc import Callable

from msgspec import Struct

from corpusbuilder.builder.names import Names

_PLAIN_MARKS = {
    **dict.fromkeys("“”„‟«»", '"'),
    **dict.fromkeys("‘’‚‛‹›", "'"),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("—―⸺", "--"),
    "…": "...",
}
_DASH = re.compile(r"-(?:-+|(?<= -)(?= ))")


def uniform_typography(text: str) -> str:
    """Straight quotes, and `--` with no spaces for every dash."""
    if not text.isascii():
        # A replace per mark is many times faster than str.translate.
        for mark, plain in _PLAIN_MARKS.items():
            if mark in text:
                text = text.replace(mark, plain)
    pieces = _DASH.split(text.replace("`", "'"))
    if len(pieces) == 1:
        return pieces[0]
    between = filter(None, (piece.strip(" -") for piece in pieces[1:-1]))
    return "--".join([pieces[0].rstrip(" "), *between, pieces[-1].lstrip(" -")])


class Treatment(Struct, frozen=True):
    uniform_typography: bool = False
    mask_names: bool = False

    def for_work(self, work: str) -> Callable[[str], str]:
        """The treatment of passages from `work`."""
        mask = Names(work).mask if self.mask_names else str
        retype = uniform_typography if self.uniform_typography else str
        return lambda passage: retype(mask(passage))

    def apply(self, text: str) -> str:
        return self.for_work(text)(text)
