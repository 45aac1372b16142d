"""The risk checks. They share no pattern with the cleaning rules, so the two do not err in the same way."""

from corpusbuilder.audit.checks import apparatus, boundaries, garbling, leftovers, losses, prefaces
from corpusbuilder.audit.subject import Check

CHECKS: tuple[Check, ...] = (
    losses.prose_cut,
    losses.narrow_selection,
    losses.unusual_share,
    boundaries.broken_off,
    boundaries.unknown_boundary,
    boundaries.unsure_rule,
    garbling.garbled_letters,
    garbling.lost_letters,
    leftovers.licence,
    leftovers.credits,
    leftovers.urls,
    leftovers.markup,
    leftovers.tags,
    apparatus.leftover_apparatus,
    prefaces.unclear_preface,
)
