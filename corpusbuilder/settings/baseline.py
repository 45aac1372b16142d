"""The `[baseline]` table. Each key is also an option of `run` and `train`."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert, structs

from corpusbuilder.errors import UsageError, suggestion

MODELS = ("majority", "multinomial", "bernoulli", "nltk", "tree", "delta", "lm", "gru", "hybrid")
# Where one model must be picked, it is the first of these, so that test scores choose nothing.
PREFERENCE = ("hybrid", "multinomial", "lm", "nltk", *reversed(MODELS))
FEATURES = ("words", "chars", "tags", "word-tags", "style")
_FEATURE_KEYS = ("features", "lowercase", "punctuation", "stop_words", "stem", "word_ngrams", "char_ngrams")
_OWN_FEATURES = ("majority", "gru", "hybrid")

Order = Annotated[int, Meta(ge=1, le=12)]
Count = Annotated[int, Meta(ge=1, le=1_000_000_000)]
Positive = Annotated[float, Meta(gt=0, le=1e9)]
Unit = Literal["words", "chars"]
Smoothing = Literal["kneser-ney", "witten-bell", "add-k"]
Stemmer = Literal[
    "none", "arabic", "danish", "dutch", "english", "finnish", "french", "german", "hungarian",
    "italian", "norwegian", "porter", "portuguese", "romanian", "russian", "spanish", "swedish",
]  # fmt: skip


class BaselineSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    models: tuple[str, ...] = ("majority", "multinomial", "hybrid")

    features: tuple[str, ...] = ("words",)
    lowercase: bool = True
    punctuation: bool = False
    stop_words: Literal["none", "english"] | tuple[str, ...] = "none"
    stem: Stemmer = "none"
    word_ngrams: Order = 1
    char_ngrams: Order = 4

    # A key that starts with a model's name concerns that model alone.
    tree_depth: Count = 30
    delta_words: Count = 500
    lm_unit: Unit = "words"
    lm_order: Order = 3
    lm_smoothing: Smoothing = "kneser-ney"
    lm_k: Positive = 0.01
    gru_unit: Unit = "chars"
    gru_ngrams: Order = 5
    gru_epochs: Count = 16
    gru_minutes: Positive = 30.0
    hybrid_gigabytes: Positive = 8.0

    informative: Annotated[int, Meta(ge=0, le=1000)] = 20
    folds: Annotated[int, Meta(ge=2, le=1000)] | None = None
    train_fraction: Annotated[float, Meta(gt=0, le=1)] = 1.0
    sample_paragraphs: Count | None = None
    diagnose: bool = False

    def __post_init__(self) -> None:
        _check_names("model", self.models, (*MODELS, "all"))
        _check_names("feature", self.features, FEATURES)

    def changed(self, changes: dict[str, Any]) -> "BaselineSettings":
        """These settings with some keys changed, and checked as a manifest's are."""
        values = structs.asdict(self)
        for key in changes.keys() - values.keys():
            raise UsageError(f"There is no baseline setting `{key}`. {suggestion(key, values)}")
        try:
            return convert(values | changes, BaselineSettings, strict=False)
        except ValidationError as error:
            raise UsageError(str(error).replace("`$.", "`")) from None

    def concerning(self, model: str) -> dict[str, object]:
        """The settings that can change this model or its scores."""
        ignored = {"models", "diagnose", *(_FEATURE_KEYS if model in _OWN_FEATURES else ())}
        others = tuple(f"{name}_" for name in MODELS if name != model)
        keys = (key for key in self.__struct_fields__ if key not in ignored and not key.startswith(others))
        return {key: getattr(self, key) for key in keys}


def _check_names(kind: str, names: tuple[str, ...], choices: tuple[str, ...]) -> None:
    if not names:
        raise ValueError(f"Name at least one {kind}. Choose from: {', '.join(choices)}.")
    for name in names:
        if name not in choices:
            raise ValueError(f"There is no {kind} `{name}`. {suggestion(name, choices)}")
