"""Every concern by its permanent name, which messages and `accept` use."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A loss outweighs a leftover, and that a doubt. `advice` is for when no setting mends the fault."""

    weight: int
    advice: str = "Read the passage, and correct the source if it is wrong."


_OTHER_EDITION = "The source itself may be damaged. Try another edition of the book."

CONCERNS = {
    "prose-cut": Kind(10),
    "garbled-letters": Kind(8, _OTHER_EDITION),
    "leftover-licence": Kind(6),
    "broken-off": Kind(5, _OTHER_EDITION),
    "leftover-credits": Kind(4),
    "leftover-markup": Kind(4),
    "leftover-url": Kind(3),
    "leftover-tags": Kind(3),
    "leftover-apparatus": Kind(3),
    "unusual-share": Kind(3, "Read the longest cuts."),
    "unknown-boundary": Kind(2, "Read both sides of the boundary, and set `start` or `end` if it is wrong."),
    "unsure-rule": Kind(2),
    "unclear-preface": Kind(1),
}
