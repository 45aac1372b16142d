"""Which of the models that were asked for can be trained here."""

from itertools import islice
from statistics import fmean

from corpusbuilder.baseline.models import INSTALL_NEURAL, is_installed, require_installed
from corpusbuilder.builder.corpus import Corpus
from corpusbuilder.errors import TrainError
from corpusbuilder.settings.baseline import MODELS, BaselineSettings

_CHUNKS_MEASURED = 200


def choose_models(corpus: Corpus, settings: BaselineSettings) -> tuple[list[str], list[str]]:
    """The models to train, and a note on each that is left out."""
    for name in settings.models:
        require_installed(name)
    names = list(MODELS if "all" in settings.models else dict.fromkeys(settings.models))
    reasons = {name: f"it needs PyTorch. {INSTALL_NEURAL}" for name in names if not is_installed(name)}
    if "hybrid" in names and (needed := _hybrid_gigabytes(corpus, settings)) > settings.hybrid_gigabytes:
        reasons["hybrid"] = (
            f"it would need about {needed:,.1f} GB of memory for this corpus. "
            "Use `multinomial`, train on less with --train-fraction, or raise `hybrid_gigabytes`."
        )
        if names == ["hybrid"]:
            raise TrainError(f"`hybrid` cannot be trained: {reasons['hybrid']}")
    notes = [f"`{name}` is left out, because {reason}" for name, reason in reasons.items()]
    return [name for name in names if name not in reasons], notes


def _hybrid_gigabytes(corpus: Corpus, settings: BaselineSettings) -> float:
    """Fitted to measured peaks: a share for the text, and per class one for its slower-growing features."""
    length = fmean(len(chunk.text) for chunk in islice(corpus.chunks("train"), _CHUNKS_MEASURED))
    megabytes = length * sum(corpus.info.counts["train"].values()) * settings.train_fraction / 1e6
    return float(0.045 * megabytes + 0.009 * len(corpus.labels) * megabytes**0.6)
