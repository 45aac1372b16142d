"""Cleaned works become a corpus: overlap, split, chunk, balance, write."""
