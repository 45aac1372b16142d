"""The risk checks. They share no pattern with the cleaning rules, so the two are not wrong in the same way."""

from corpusbuilder.audit.checks import boundaries, garbling, leftovers, losses, prefaces
from corpusbuilder.audit.subject import Check

CHECKS: tuple[Check, ...] = (
    losses.prose_cut,
    losses.unusual_share,
    boundaries.broken_off,
    boundaries.unknown_boundary,
    boundaries.unsure_rule,
    garbling.garbled_letters,
    leftovers.licence,
    leftovers.credits,
    leftovers.urls,
    leftovers.markup,
    leftovers.tags,
    prefaces.unclear_preface,
)
