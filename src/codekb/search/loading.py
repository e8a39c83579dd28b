"""Choose a model's back end, and import it only then, since each takes long to import."""

import threading
from functools import lru_cache

from codekb.search.models import Encoder, Model, ModelUnavailable

_loading = threading.Lock()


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
