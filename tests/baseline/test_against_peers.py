"""Our counts give the probabilities that NLTK and scikit-learn give."""

import re

import nltk
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.tree import DecisionTreeClassifier
from support import fitted

import corpusbuilder as cb
from corpusbuilder.baseline import dataset
from corpusbuilder.baseline.features.counter import FeatureCounter
from corpusbuilder.settings.baseline import BaselineSettings

WORD = r"[^\W_]+(?:'[^\W_]+)*"
TEXT = st.lists(st.sampled_from("the The mill owl's café ran , 42 über x.".split()), min_size=1).map(" ".join)
TEXTS = st.lists(TEXT.map("a {}".format), min_size=1, max_size=5)
CLASSES = st.fixed_dictionaries({"A": TEXTS, "B": TEXTS, "C": TEXTS})


def flat(classes):
    return zip(*((text, label) for label, texts in classes.items() for text in texts), strict=True)


def presence(text):
    return dict.fromkeys(re.findall(WORD, text.lower()), True)


@given(CLASSES, TEXT)
def test_nltk(classes, text):
    peer = nltk.NaiveBayesClassifier.train([(presence(t), c) for t, c in zip(*flat(classes), strict=True)])
    expected = [peer.prob_classify(presence(f"{text} unseen")).prob(label) for label in "ABC"]
    assert fitted("nltk", classes).probabilities([f"{text} unseen"])[0] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("name", "estimator"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)])
@given(CLASSES, TEXT, st.integers(1, 3))
def test_naive_bayes(name, estimator, classes, text, order):
    texts, labels = flat(classes)
    counter = CountVectorizer(token_pattern=WORD, ngram_range=(1, order))
    peer = estimator(fit_prior=False).fit(counter.fit_transform(texts), labels)
    ours = fitted(name, classes, word_ngrams=order).probabilities([f"{text} unseen"])
    assert ours == pytest.approx(peer.predict_proba(counter.transform([f"{text} unseen"])), abs=1e-9)


@given(CLASSES)
def test_the_saved_tree_decides_as_scikit_learns(classes):
    texts, labels = flat(classes)
    counter = FeatureCounter(BaselineSettings())
    counts = counter.count(texts, grow=True).toarray()
    peer = DecisionTreeClassifier(random_state=0).fit(counts, labels)
    ours = fitted("tree", classes).scores(texts).argmax(axis=1)
    assert ours.tolist() == peer.predict_proba(counts).argmax(axis=1).tolist()


def test_cosine_delta(corpus):
    texts, labels = corpus.data("train")
    counts = CountVectorizer(token_pattern=WORD).fit_transform(texts).toarray()
    rates = counts / counts.sum(axis=1, keepdims=True)
    z = (rates - rates.mean(axis=0)) / rates.std(axis=0)
    centres = np.array([z[np.array(labels) == label].mean(axis=0) for label in corpus.labels])
    cosines = z @ centres.T / np.outer(np.linalg.norm(z, axis=1), np.linalg.norm(centres, axis=1))
    cb.train(corpus, ["delta"], delta_words=10**6)
    scores = cb.load_model("clean/sample", "delta").model.scores(texts)
    assert scores / np.sqrt(counts.shape[1]) == pytest.approx(cosines, abs=1e-6)


def test_streaming_in_batches_changes_nothing(corpus, monkeypatch):
    whole = cb.train(corpus, ["multinomial"], folder="whole")
    monkeypatch.setattr(dataset, "BATCH_CHARACTERS", 500)
    cb.train(corpus, ["multinomial"], folder="batches")
    texts, labels = corpus.data("test")
    first, second = cb.load_model("whole"), cb.load_model("batches")
    assert first.probabilities(texts) == pytest.approx(second.probabilities(texts))
    macro_f1 = f1_score(labels, first.predict(texts), average="macro")
    assert whole["models"]["multinomial"]["macro_f1"] == pytest.approx(macro_f1)
