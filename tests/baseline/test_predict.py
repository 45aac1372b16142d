import json

import pytest
from click.testing import CliRunner
from support import run, write

from corpusbuilder.commands import main


@pytest.fixture
def passage(sample, corpus):
    """A training chunk of a corpus that has the default models."""
    run("train", sample)
    return next(corpus.chunks("train"))


def typed(text, *arguments):
    return CliRunner().invoke(main, ["predict", *map(str, arguments)], input=text, catch_exceptions=False)


def test_text_a_file_and_standard_input_get_one_answer(sample, passage, workspace):
    answer = run("predict", sample, passage.text).stdout
    assert answer.startswith(f"{passage.label}  ")
    assert f"for {passage.label}: " in answer
    assert run("predict", sample, write(workspace / "p.txt", passage.text.encode("utf-16"))).stdout == answer
    assert typed(passage.text, sample).stdout == answer


def test_json_has_every_class_and_the_default_is_hybrid(sample, passage, corpus):
    answer = json.loads(run("predict", sample, passage.text, "--json").stdout)
    assert (answer["model"], sorted(answer["probabilities"])) == ("hybrid", corpus.labels)
    assert sum(answer["probabilities"].values()) == pytest.approx(1)


def test_the_prompt_answers_until_q_and_admits_unknown_words(sample, passage):
    output = typed("the lamp\nzzz qqq\nq\n", sample, "--model", "multinomial").stdout
    assert (output.count("%"), output.count("knows none of these words")) == (2, 1)


def test_new_text_gets_the_corpus_typography(sample, passage):
    curly, plain = (
        run("predict", sample, t, "--json").stdout for t in ("“It’s late — go”", '"It\'s late--go"')
    )
    assert curly == plain


def test_passages_nearest_the_line_come_first(sample, passage, corpus):
    found = json.loads(run("predict", sample, "--between", *corpus.labels[:2], "--top", 3, "--json").stdout)
    assert len(found) == 3
    assert {p["label"] for p in found} <= set(corpus.labels[:2])


def test_an_untrained_model_names_the_command(sample, passage):
    result = run("predict", sample, "the lamp", "--model", "delta")
    assert (result.exit_code, "--model delta" in result.stderr) == (1, True)
