"""Texts become counts: tokens, the streams of symbols made from them, and their n-grams."""
