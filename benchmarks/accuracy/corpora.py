"""Fetch the code bases of corpora.toml with the package tools that this machine has set up."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ARCHIVES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "codekb-corpora"
DEBIAN_RELEASE = "bookworm"
DEBIAN_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg"


class Corpus(NamedTuple):
    name: str
    language: str
    source: str
    package: str
    archive: str
    sha256: str
    folder: str
    floors: Mapping[str, float]

    @property
    def expected(self) -> Path:
        return HERE / "expected" / f"{self.name}.tsv.xz"


def listed() -> dict[str, Corpus]:
    tables = tomllib.loads((HERE / "corpora.toml").read_text())
    return {name: Corpus(name, **table) for name, table in tables.items()}


def unpack(corpus: Corpus, into: Path) -> Path:
    """Make `into/NAME` hold the code base. Only its archive is kept between runs."""
    with tempfile.TemporaryDirectory(dir=into) as scratch:
        subprocess.run(["tar", "--no-same-owner", "-xf", _fetched(corpus)], cwd=scratch, check=True)
        return Path(scratch, corpus.folder).rename(into / corpus.name)


def _fetched(corpus: Corpus) -> Path:
    archive = ARCHIVES / corpus.archive
    if not archive.exists():
        ARCHIVES.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=ARCHIVES) as scratch:
            try:
                FETCHERS[corpus.source](corpus, Path(scratch))
                shutil.move(Path(scratch, corpus.archive), archive)
            except (OSError, LookupError, subprocess.CalledProcessError) as error:
                sys.exit(
                    f"Cannot fetch {corpus.name}: {error}\n"
                    f"Put {corpus.archive} into {ARCHIVES}, or name only the other code bases."
                )
    if hashlib.sha256(archive.read_bytes()).hexdigest() != corpus.sha256:
        sys.exit(f"{archive} does not have the sha256 of corpora.toml; delete it to fetch it again")
    return archive


def _run(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def _with_pip(corpus: Corpus, folder: Path) -> None:
    # pip runs a source package's build backend, so it must check the hash first.
    (folder / "pin.txt").write_text(f"{corpus.package} --hash=sha256:{corpus.sha256}")
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    _run(folder, *pip, "download", "--no-deps", f"--no-binary={corpus.name}", "-r", "pin.txt")


def _with_npm(corpus: Corpus, folder: Path) -> None:
    _run(folder, "npm", "pack", "--silent", corpus.package)


def _with_apt(corpus: Corpus, folder: Path) -> None:
    """Debian keeps the authors' own archives. This needs no root, and leaves apt's state alone."""
    known = _run(folder, "apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)")
    mirrors = [uri for uri in known.split() if uri.endswith("/debian/")]
    if not mirrors:
        raise LookupError("apt knows no Debian mirror")
    entry = f"deb-src [signed-by={DEBIAN_KEYS}] {mirrors[0]} {DEBIAN_RELEASE} main\n"
    (folder / "sources.list").write_text(entry)
    (folder / "lists/partial").mkdir(parents=True)
    apt = (
        *("apt-get", "-qq", "-oDir::Etc::SourceParts=-", f"-oDir::Cache={folder}"),
        *(f"-oDir::Etc::SourceList={folder}/sources.list", f"-oDir::State::Lists={folder}/lists"),
    )
    _run(folder, *apt, "update")
    _run(folder, *apt, "source", "--download-only", "--tar-only", corpus.package)


FETCHERS = {"pip": _with_pip, "npm": _with_npm, "debian": _with_apt}
