"""A component's code is checked as TypeScript's is."""

from codekb_extract.subjects.findings.languages.typescript import LanguageChecks

__all__ = ["LanguageChecks"]
