"""One module per model: `models/NAME.py` holds the class `Name`. Each is imported when it is asked for."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from corpusbuilder.errors import TrainError

if TYPE_CHECKING:
    from corpusbuilder.baseline.models.base import Model

INSTALL_NEURAL = 'Install it from the project\'s folder with: pip install ".[neural]"'


def is_installed(name: str) -> bool:
    return name != "gru" or find_spec("torch") is not None


def require_installed(name: str) -> None:
    if not is_installed(name):
        raise TrainError(f"`{name}` needs PyTorch. {INSTALL_NEURAL}")


def model_class(name: str) -> "type[Model]":
    require_installed(name)
    model: type[Model] = getattr(import_module(f"{__name__}.{name}"), name.capitalize())
    return model
