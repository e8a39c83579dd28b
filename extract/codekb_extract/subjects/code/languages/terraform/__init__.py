"""Terraform."""

from codekb_extract.api.reader import Reader

READERS = (Reader("terraform", ("*.tf",), f"{__name__}.language:Terraform.read", "terraform"),)
HAS_BARE_STRINGS = True
"""A heredoc often holds a shell script."""
