"""Which model makes a type of vector, and the interface that every back end has."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from codekb.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DENSE, SPARSE, COLBERT = "dense", "sparse", "colbert"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_loading = threading.Lock()


class ModelUnavailable(InputError):
    """A model cannot be downloaded or loaded."""


class Model(NamedTuple):
    type: str = DENSE
    name: str = DEFAULT_MODEL
    """Its name on the Hugging Face hub, or the absolute path of its folder."""

    @property
    def is_default(self) -> bool:
        return self == Model()


class Encoded(NamedTuple):
    vectors: "NDArray[np.float32]"
    """One row, or for ColBERT one per token."""
    indices: Sequence[int] | None = None
    """Where a sparse vector's values stand in the vocabulary."""


class Encoder(Protocol):
    revision: str
    """Changes with the weights, and with how texts are given to them."""
    dimension: int

    def encode_passages(self, texts: Sequence[str]) -> list[Encoded]: ...

    def encode_query(self, text: str) -> Encoded: ...


def load(model: Model) -> Encoder:
    """The model's encoder, downloaded if need be, and loaded once per process."""
    with _loading:
        return _load(model)


@lru_cache(maxsize=4)
def _load(model: Model) -> Encoder:
    try:
        if model.is_default:
            from codekb.search.onnx_encoder import OnnxEncoder

            return OnnxEncoder(model.name)
        from codekb.search.torch_encoder import TorchEncoder

        return TorchEncoder(model)
    except Exception as error:  # The hub, onnxruntime and torch share no narrower base.
        cause = str(error).strip().partition("\n")[0][:300] or type(error).__name__
        if isinstance(error, ModuleNotFoundError) and error.name == "sentence_transformers":
            cause = "it needs codekb's sentence-transformers extra"
        raise ModelUnavailable(f"cannot load the model {model.name}: {cause}") from error
