"""What every model promises, and the evaluation that they share."""

import json
import pickle
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import REPOSITORY, local_manifest, run, two_authors, write

import corpusbuilder as cb
from corpusbuilder.baseline import models
from corpusbuilder.baseline.dataset import assign_folds
from corpusbuilder.baseline.evaluation.metrics import accuracy_interval, calibration_error
from corpusbuilder.errors import TrainError
from corpusbuilder.settings.baseline import MODELS


@pytest.mark.parametrize("name", MODELS)
def test_a_saved_model_gives_its_reported_score_and_takes_any_text(corpus, name):
    if not models.is_installed(name):
        pytest.skip("PyTorch is not installed")
    result = cb.train(corpus, [name], gru_epochs=1)["models"][name]
    model, (texts, labels) = cb.load_model("clean/sample", name), corpus.data("test")
    assert np.mean(np.array(model.predict(texts)) == labels) == pytest.approx(result["accuracy"])
    assert result["interval"][0] <= result["accuracy"] <= result["interval"][1]
    assert result["accuracy"] > 0.4 or name in ("majority", "tree", "gru")
    odd = ["", " ", "?!", "山", "zzz", texts[0]]
    assert model.probabilities(odd).sum(axis=1) == pytest.approx(1)
    assert [model.explain(text).known for text in odd] == [False] * 5 + [name != "majority"]


def test_the_network_learns_from_words(corpus):
    pytest.importorskip("torch")
    cb.train(corpus, ["gru"], gru_unit="words", gru_epochs=6)
    texts, labels = corpus.data("train")
    assert np.mean(np.array(cb.load_model("clean/sample", "gru").predict(texts)) == labels) > 0.6


def test_without_pytorch_gru_names_its_extra_and_all_leaves_it_out(sample, monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    asked = run("train", sample, "--model", "gru")
    assert (asked.exit_code, 'pip install ".[neural]"' in asked.stderr) == (1, True)
    assert "`gru` is left out" in run("train", sample, "--model", "all").stdout


def test_hybrid_stands_aside_when_it_would_need_too_much_memory(sample):
    small = ("--set", "baseline.hybrid_gigabytes=0.0001")
    assert "`hybrid` is left out" in run("train", sample, *small).stdout
    assert json.loads(run("predict", sample, "onion soup", "--json").stdout)["model"] == "multinomial"
    alone = run("train", sample, "--model", "hybrid", *small)
    assert (alone.exit_code, "--train-fraction" in alone.stderr) == (1, True)


def test_training_twice_gives_the_same_model(corpus):
    for folder in ("first", "second"):
        cb.train(corpus, ["hybrid"], folder=folder)
    first, second = (cb.load_model(f).probabilities(corpus.data("test")[0]) for f in ("first", "second"))
    assert (first == second).all()


def test_a_pickle_is_refused_and_not_run(workspace):
    class Planted:
        def __reduce__(self):
            return open, (str(workspace / "ran"), "w")

    np.savez(workspace / "arrays.npz", header=np.array([Planted()]))
    for path in (workspace / "arrays.npz", write(workspace / "plain.npz", pickle.dumps(Planted()))):
        with pytest.raises(TrainError, match="is no model"):
            cb.load_model(path)
    assert not (workspace / "ran").exists()


def test_informative_features_come_with_a_line_of_their_class(corpus):
    informative = cb.train(corpus, ["multinomial"])["models"]["multinomial"]["informative"]
    assert [len(features) for features in informative.values()] == [20] * 3
    assert all(f["feature"] in f["context"].lower() for features in informative.values() for f in features)


def test_the_interval_widens_when_works_disagree():
    classes, chunks = np.array([0, 0, 1, 1]), np.full(4, 500)
    alike, apart = (accuracy_interval(classes, chunks, np.array(c), 0) for c in ([400] * 4, [500, 300] * 2))
    assert apart[0] < 0.7 < alike[0] < 0.8 < alike[1] < 0.9 < apart[1]


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    assert calibration_error(np.full(4, 0.95), np.array([True, True, True, False])) == pytest.approx(0.2)


@given(
    st.lists(st.lists(st.integers(1, 9), min_size=2, max_size=5), min_size=2, max_size=4), st.integers(2, 4)
)
def test_folds_keep_groups_whole_and_spread_each_class(sizes, count):
    rows = [(c, f"{c} {g}") for c, groups in enumerate(sizes) for g, n in enumerate(groups) for _ in range(n)]
    classes, groups = zip(*rows, strict=True)
    folds_of = defaultdict(set)
    for row, fold in zip(rows, assign_folds(np.array(classes), groups, count, 0), strict=True):
        for key in row:
            folds_of[key].add(fold)
    assert all(len(folds_of[group]) == 1 for group in groups)
    assert all(len(folds_of[place]) > 1 for place in classes)


def test_the_options_of_evaluation(sample):
    options = ["--folds", 3, "--train-fraction", 0.5, "--sample-paragraphs", 1, "--diagnose", "--json"]
    results = json.loads(run("train", sample, "--model", "multinomial", *options).stdout)
    assert len(results["models"]["multinomial"]["folds"]["accuracies"]) == 3
    notes = " ".join(results["notes"])
    assert all(part in notes for part in ("omits the variation between books", "50%", "1 of its paragraphs"))
    for curve in ("by_length", "by_training"):
        sizes = [point["characters"] for point in results["diagnosis"][curve]]
        assert len(sizes) > 2
        assert sizes == sorted(set(sizes))


def test_diagnosis_exposes_a_score_that_rests_on_one_books_words(workspace):
    authors = two_authors(4, 30)
    for works in authors.values():
        works.update({stem: text.replace(". ", f" {stem}x {stem}y. ") for stem, text in works.items()})
    found = cb.train(cb.build_corpus(local_manifest(workspace, authors)), ["multinomial"], diagnose=True)
    assert found["diagnosis"]["chunks_mixed"] > 0.9 > 0.75 > found["diagnosis"]["unseen_works"]


def test_the_example_compares_a_rule_with_two_classifiers():
    output = subprocess.check_output([sys.executable, REPOSITORY / "examples/speakers.py"], text=True)
    f1 = {line[:15].strip(): float(line.split()[-1]) for line in output.splitlines()[1:]}
    assert list(f1) == ["a colon follows", "naive Bayes", "decision tree"]
    assert 0.5 < f1["a colon follows"] < f1["decision tree"]
