"""A review's findings in the forms that a code host shows on the lines."""

from typing import Any
from urllib.parse import quote

from codekb.formats import printable
from codekb.review.report import Review
from codekb.version import __version__

SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
IN_PROPERTY = IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_sarif(review: Review) -> dict[str, Any]:
    results = [
        {
            "ruleId": finding["rule"],
            "level": finding["severity"],
            # In SARIF, square brackets would make a link.
            "message": {"text": finding["message"].replace("[", r"\[").replace("]", r"\]")},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(review.file_of(finding))},
                        "region": {"startLine": finding["line"] or 1},
                    }
                }
            ],
        }
        for finding in review.findings
    ]
    rules = [{"id": rule} for rule in sorted({finding["rule"] for finding in review.findings})]
    tool = {"driver": {"name": "codekb", "version": __version__, "rules": rules}}
    return {
        "$schema": SARIF_SCHEMA,
        "version": "2.1.0",
        "runs": [{"tool": tool, "results": results}],
    }


def as_annotations(review: Review) -> str:
    """GitHub Actions' workflow commands, one line for each finding."""
    lines = []
    for finding in review.findings:
        file = review.file_of(finding).translate(IN_PROPERTY)
        place = f"file={file},line={finding['line'] or 1},title=codekb {finding['rule']}"
        lines.append(f"::{finding['severity']} {place}::{finding['message'].translate(IN_MESSAGE)}")
    return printable("\n".join(lines))
