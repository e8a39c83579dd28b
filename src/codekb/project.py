"""Where the dbt project is installed, which version of it this is, and what its contract says."""

import hashlib
from functools import cache
from pathlib import Path

from codekb_extract.engine.survey import files_under, hash_files

PACKAGE = Path(__file__).parent
COMPILER = ("analysis", "compiling", "filters", "manifest", "reuse", "steps")
"""The modules of the runner that shape the compiled project."""
PARTS = ("macros", "models", "seeds", "tests/dbt")
CONTRACT = "models/marts/core/_core__models.yml"
READ = (".csv", ".md", ".py", ".sql", ".yaml", ".yml")
"""The files that dbt reads. pip adds others, as it compiles the Python model."""


@cache
def project_dir() -> Path:
    """The checkout where codekb runs from one, since an editable install's copy goes stale."""
    checkout = PACKAGE.parents[1]
    in_checkout = PACKAGE.parent.name == "src" and (checkout / "dbt_project.yml").is_file()
    return checkout if in_checkout else PACKAGE / "dbt_project"


@cache
def project_version() -> str:
    """A hash of the dbt project and of the code that compiles it."""
    root = project_dir()
    files = [file for part in PARTS for file in files_under(root / part, READ)]
    # Hashed apart, since the two lie in another order in a wheel than in a checkout.
    project = hash_files([root / "dbt_project.yml", *files])
    compiler = hash_files(PACKAGE / f"runner/{name}.py" for name in COMPILER)
    return hashlib.sha256(f"{project}{compiler}".encode()).hexdigest()[:16]


@cache
def contract_columns() -> dict[str, dict[str, str]]:
    """The type of each column of the tables under contract, for use before dbt has compiled."""
    import yaml

    models = yaml.safe_load((project_dir() / CONTRACT).read_bytes())["models"]
    return {
        model["name"]: {column["name"]: column["data_type"] for column in model["columns"]}
        for model in models
        if model.get("config", {}).get("contract")
    }
