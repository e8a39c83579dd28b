"""The default back end: all-MiniLM-L6-v2 as int8 ONNX."""

import re
from collections.abc import Sequence

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from codekb.search.hub import snapshot_with
from codekb.search.models import Encoded

COMMIT = "751bff37182d3f1213fa05d7196b954e230abad9"
"""Pinned, so that a push to the model's repository changes nobody's vectors."""
WEIGHTS, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
MOST_TOKENS = 96
CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
RECIPE = 1
"""Raise it with any change to the two above, so that old vectors are not reused."""


class OnnxEncoder:
    """It uses one core per call, and any number of threads may call it."""

    def __init__(self, name: str) -> None:
        folder = snapshot_with(name, COMMIT, (WEIGHTS, TOKENIZER))
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            folder / WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
        self.revision = f"{COMMIT}.{RECIPE}"
        self.dimension: int = self._session.get_outputs()[0].shape[-1]

    def encode_passages(self, texts: Sequence[str]) -> list[Encoded]:
        # Activations are quantised per call, so in a batch a vector would depend on its neighbours.
        return [self.encode_query(text) for text in texts]

    def encode_query(self, text: str) -> Encoded:
        # The tokenizer puts all in lower case, which would run an identifier's words together.
        ids = np.array([self._tokenizer.encode(CAMEL_HUMP.sub(" ", text)).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, inputs)[0].mean(axis=1)
        return Encoded(mean / np.linalg.norm(mean))
