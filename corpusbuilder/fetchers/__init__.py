"""A source becomes files on disk: downloads in raw/, or files read in place."""
