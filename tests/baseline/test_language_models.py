import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import fitted, run, write

import corpusbuilder as cb
from corpusbuilder.baseline.ngram.language import END, START, Sentences

SMOOTHINGS = ["kneser-ney", "witten-bell", "add-k"]
TEXTS = st.lists(st.text("ab c.", min_size=1, max_size=30).map("a{}".format), min_size=1, max_size=4)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@given(TEXTS, TEXTS, st.sampled_from(["words", "chars"]), st.integers(1, 4), st.data())
def test_every_distribution_sums_to_one(smoothing, first, second, unit, order, data):
    model = fitted("lm", {"A": first, "B": second}, lm_smoothing=smoothing, lm_unit=unit, lm_order=order)
    following = [symbol for symbol in range(len(model.vocabulary)) if symbol != START]
    context = [START, *data.draw(st.lists(st.sampled_from([s for s in following if s != END]), max_size=4))]
    symbols = np.array([[*context, symbol] for symbol in following], np.int32)
    sentences = Sentences(symbols.ravel(), np.arange(len(symbols) + 1) * symbols.shape[1])
    for language in model.languages:
        assert np.exp(language.score(sentences).reshape(symbols.shape)[:, -1]).sum() == pytest.approx(1)


def test_add_k_is_the_textbook_formula():
    model = fitted("lm", {"A": ["a b a b"], "B": ["b"]}, lm_smoothing="add-k", lm_k=1, lm_order=2)
    # The symbols are a, b, </s> and <unk>: P(a | <s>) P(b | a) P(</s> | b).
    assert np.exp(model.scores(["a b"])[0, 0]) == pytest.approx(2 / 5 * 3 / 6 * 2 / 6)


@pytest.mark.skipif(not shutil.which("irstlm"), reason="IRSTLM is not installed")
@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_irstlm_gives_our_scores_from_our_arpa_file(sample, corpus, workspace, smoothing):
    run("train", sample, "--model", "lm", "--arpa", "arpa", "--set", f"baseline.lm_smoothing={smoothing}")
    model = cb.load_model("clean/sample", "lm").model
    words = re.findall(r"[a-z']+", " ".join(corpus.data("test")[0]).lower())
    sentence = " ".join([word for word in words if word in model.vocabulary.symbols][:200])
    for label, ours in zip(model.labels, model.scores([sentence])[0], strict=True):
        text = write(workspace / "text", f"<s> {sentence} </s>\n")
        command = ["irstlm", "compile-lm", f"arpa/{corpus.info.folders[label]}.arpa", f"--eval={text}"]
        output = subprocess.run([*command, "--debug=1"], capture_output=True, text=True, check=True).stdout
        assert float(re.search(r"logPr=(\S+)", output)[1]) == pytest.approx(ours / np.log(10), abs=0.02)


def test_perplexity_is_reported_per_class(corpus):
    perplexity = cb.train(corpus, ["lm"], lm_unit="chars", lm_order=4)["models"]["lm"]["perplexity"]
    assert list(perplexity) == corpus.labels
    assert all(2 < value < 20 for value in perplexity.values())
