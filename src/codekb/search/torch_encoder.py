"""The back end of the sentence-transformers extra: any model, on a GPU where there is one."""

import hashlib
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import sentence_transformers
import torch
import transformers

from codekb.search.hub import cached_snapshot
from codekb.search.models import COLBERT, DENSE, SPARSE, Encoded, Model

CLASSES = {DENSE: "SentenceTransformer", SPARSE: "SparseEncoder", COLBERT: "MultiVectorEncoder"}
MOST_TOKENS = 256
MOST_SPARSE_VALUES = 256


class TorchEncoder:
    def __init__(self, model: Model) -> None:
        self._type = model.type
        # A layer that the checkpoint lacks starts at random, and must do so alike in every process.
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            self._model = _open(model)
        if (self._model.max_seq_length or 0) > MOST_TOKENS:
            self._model.max_seq_length = MOST_TOKENS
        # torch uses every core by itself, and its tokenizers cannot be shared between threads.
        self._lock = threading.Lock()
        self.revision = _revision(model.name)
        self.encode_query("A sparse model learns its dimension from its first text.")
        self.dimension: int = self._model.get_embedding_dimension()

    def encode_passages(self, texts: Sequence[str]) -> list[Encoded]:
        return self._encode(self._model.encode_document, texts)

    def encode_query(self, text: str) -> Encoded:
        return self._encode(self._model.encode_query, [text])[0]

    def _encode(self, encode: Any, texts: Sequence[str]) -> list[Encoded]:
        options: dict[str, Any] = (
            {"max_active_dims": MOST_SPARSE_VALUES, "convert_to_sparse_tensor": False}
            if self._type == SPARSE
            else {"normalize_embeddings": True, "convert_to_numpy": True}
        )
        with self._lock:
            outputs = encode(list(texts), show_progress_bar=False, **options)
        if self._type == SPARSE:
            return [_sparse(row) for row in outputs.float().cpu().numpy()]
        return [Encoded(np.atleast_2d(output).astype(np.float32)) for output in outputs]


def _sparse(values: Any) -> Encoded:
    indices = np.flatnonzero(values)
    return Encoded(values[None, indices], indices.tolist())


def _open(model: Model) -> Any:
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    open_model = getattr(sentence_transformers, CLASSES[model.type])
    if cached_snapshot(model.name):
        # A download that was cut short fails here, and is finished below.
        with suppress(OSError, ValueError):
            return open_model(model.name, local_files_only=True)
    return open_model(model.name)


def _revision(name: str) -> str:
    if not os.path.isdir(name):
        snapshot = cached_snapshot(name) or cached_snapshot(f"sentence-transformers/{name}")
        return snapshot.name if snapshot else "main"
    digest = hashlib.sha256()
    for file in sorted(Path(name).rglob("*")):
        if file.is_file() and ".git" not in file.relative_to(name).parts:
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:40]
