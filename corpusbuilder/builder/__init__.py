"""Cleaned works become a corpus: overlap, split, chunk, balance, write."""

# Raise these when a change alters stored fingerprints, or the corpus that a manifest gives.
FINGERPRINT_VERSION = 1
BUILD_VERSION = 1
