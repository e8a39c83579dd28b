"""Which model makes a type of vector, and the interface that every back end has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from codekb.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DENSE, SPARSE, COLBERT = "dense", "sparse", "colbert"
DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"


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
