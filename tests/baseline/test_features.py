import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusbuilder.baseline.features import tagging
from corpusbuilder.baseline.features.counter import FeatureCounter
from corpusbuilder.baseline.features.tokens import split_words
from corpusbuilder.errors import TrainError
from corpusbuilder.settings.baseline import BaselineSettings


def features(text, **settings):
    counter = FeatureCounter(BaselineSettings().changed(settings))
    counts = counter.count([text], grow=True)
    return dict(zip(counter.names(counts.indices), counts.data.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("The owl, the owl’s.", {}, {"the": 2, "owl": 1, "owl's": 1}),
        ("The the", {"lowercase": False}, {"The": 1, "the": 1}),
        ("Owl, owl!", {"punctuation": True}, {"owl": 2, ",": 1, "!": 1}),
        ("The owl and I", {"stop_words": "english"}, {"owl": 1}),
        ("The owl", {"stop_words": ["Owl"]}, {"the": 1}),
        ("loved loving", {"stem": "english"}, {"love": 2}),
        ("an old owl", {"word_ngrams": 2}, {"an": 1, "old": 1, "owl": 1, "an old": 1, "old owl": 1}),
        ("oo", {"features": ["chars"], "char_ngrams": 2}, {"‹o›": 2, "‹oo›": 1}),
        ("山下山", {}, {"山": 2, "下": 1}),
        ("नमस्ते мир", {}, {"नमस्ते": 1, "мир": 1}),
    ],
)
def test_each_setting(text, settings, expected):
    assert features(text, **settings) == expected


def test_style_measures():
    found = features('"Could you come?" "Must I?"', features=["style"])
    assert {"[under 8 words a sentence]", "[70 % questions or more]", "[5 % modals or more]"} <= found.keys()
    assert "[70 % dialogue or more]" in found


def test_a_word_counts_with_its_tense(real_books, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(real_books / "nltk_data")])
    found = features("They love owls. She loved him.", features=["tags", "word-tags"])
    assert {"love/VBP", "loved/VBD", "<VBD>"} <= found.keys()


def test_a_missing_tagger_names_the_command_that_fetches_it(monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(tagging, "_tagger", tagging._tagger.__wrapped__)
    with pytest.raises(TrainError, match=r"python -m nltk\.downloader averaged_perceptron_tagger_eng"):
        features("They love owls.", features=["tags"])


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"])), min_size=1, max_size=4))
def test_tokens_hold_every_visible_character_of_their_own_text(texts):
    tokens = split_words(texts)
    for row, text in enumerate(texts):
        assert "".join("".join(tokens.of_text(row)).split()) == "".join(text.replace("’", "'").split())
