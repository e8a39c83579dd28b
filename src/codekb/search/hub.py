"""Find a model's files in the Hugging Face cache, without the slow import of the hub's client."""

import os
from collections.abc import Sequence
from pathlib import Path


def cache_home() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))


def cached_snapshot(name: str) -> Path | None:
    """The folder of the model's latest download. Its name is the commit."""
    folder = _model_folder(name)
    try:
        return folder / "snapshots" / (folder / "refs" / "main").read_text().strip()
    except OSError:
        return None


def snapshot_with(name: str, commit: str, files: Sequence[str]) -> Path:
    """A folder that holds these files of that commit. Only their absence causes a request."""
    snapshot = _model_folder(name) / "snapshots" / commit
    if all((snapshot / file).is_file() for file in files):
        return snapshot
    import huggingface_hub

    # A download retries for half a minute where there is no network, and this fails at once.
    url = huggingface_hub.hf_hub_url(name, files[0], revision=commit)
    huggingface_hub.get_hf_file_metadata(url, timeout=10)
    paths = [huggingface_hub.hf_hub_download(name, file, revision=commit) for file in files]
    return Path(paths[0].removesuffix(files[0]))


def _model_folder(name: str) -> Path:
    home = os.environ.get("HF_HOME") or cache_home() / "huggingface"
    hub = Path(os.environ.get("HF_HUB_CACHE") or Path(home, "hub")).expanduser()
    return hub / f"models--{name.replace('/', '--')}"
