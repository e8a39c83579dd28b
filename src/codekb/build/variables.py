"""A build's options, as dbt's `--vars` give them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import yaml

from codekb.errors import InputError

PREFIX = "codekb_"


def options_from(variables: Mapping[str, Any]) -> dict[str, Any]:
    """The variables that start with codekb_, by the rest of their names."""
    lower = {str(name).lower(): value for name, value in variables.items()}
    return {name.removeprefix(PREFIX): v for name, v in lower.items() if name.startswith(PREFIX)}


def variables_in(args: Sequence[str]) -> dict[str, Any]:
    """The options among the arguments of a dbt command."""
    given = [value for flag, value in pairwise(args) if flag == "--vars"]
    given += [arg.removeprefix("--vars=") for arg in args if arg.startswith("--vars=")]
    try:
        return options_from(yaml.safe_load(given[-1])) if given else {}
    except (yaml.YAMLError, AttributeError):
        raise InputError(f"--vars must be a YAML mapping, not {given[-1]!r}") from None
