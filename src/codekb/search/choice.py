"""Whether a build embeds, and with which models."""

import os
from collections.abc import Mapping
from typing import Any

from codekb.folder import GraphFolder
from codekb.search.layer import layer_folder, read_layer
from codekb.search.models import COLBERT, DENSE, SPARSE, Model
from codekb_extract.files import git

OPTIONS = {DENSE: "model", SPARSE: "sparse_model", COLBERT: "colbert_model"}


def chosen_models(folder: GraphFolder, options: Mapping[str, Any]) -> list[Model]:
    """Those that the options name, and for the other types those that the graph has now."""
    models = {store.type: store.model for store in read_layer(folder).values()}
    # A repository that ships a graph's folder must not choose what gets downloaded.
    if set(models.values()) - {Model()} and git.ask(layer_folder(folder), "ls-files"):
        models = {}
    for vector_type, option in OPTIONS.items():
        name = str(options.get(option, ""))
        if name == ("default" if vector_type == DENSE else "none"):
            models.pop(vector_type, None)
        elif name:
            path = os.path.expanduser(name)
            name = os.path.realpath(path) if os.path.isdir(path) else name
            models[vector_type] = Model(vector_type, name)
    return list(({DENSE: Model()} | models).values())
