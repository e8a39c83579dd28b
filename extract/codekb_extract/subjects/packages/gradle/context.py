"""Where a statement stands in its script, which decides what it means."""

import re
from collections import ChainMap
from dataclasses import dataclass, field, replace

from codekb_extract.api.facts import Facts
from codekb_extract.subjects.packages.gradle.layout import Layout
from codekb_extract.subjects.packages.gradle.values import Value, Variables, flattened, items
from codekb_extract.subjects.packages.tables import GradleStatement
from codekb_extract.subjects.packages.urls import without_credentials

ANY_PROJECT = "${}"
"""A value that nothing can fill in."""
FOR_DEVELOPMENT = re.compile(
    r"\btest|Test|[Bb]enchmark|^(classpath|developmentOnly|jmh|checkstyle|pmd|spotbugs|errorprone"
    r"|jacoco|lint|ktlint|detekt|dokka|signature)"
)


@dataclass(frozen=True)
class Context:
    facts: Facts
    block: str = "project"
    """`project`, `ext`, `dependencies`, `constraints`, `plugins`, `catalogs`, `catalog`, `class`
    or `other`."""
    target: str = ""
    """The projects that are being configured: see `GradleStatement`."""
    prefix: str = ""
    """What the names of properties start with, in a class or a catalog."""
    is_dev: bool = False
    is_optional: bool = False
    variables: Variables = field(default_factory=ChainMap)
    layout: Layout = field(default_factory=Layout)

    def labelled(self, *labels: str) -> "Context":
        """Within a source set or a configuration, whose name says what it is for."""
        is_dev = self.is_dev or any(map(FOR_DEVELOPMENT.search, labels))
        return replace(self, is_dev=is_dev)

    def add(self, kind: str, line: int | None, value: Value, name: str | None = None) -> None:
        """Record a statement for each item of `value`."""
        for text in items(value):
            position = len(self.facts.rows[GradleStatement])
            said = kind, name, without_credentials(text), self.target, self.is_dev, self.is_optional
            self.facts.add(GradleStatement(position, line, *said))

    def add_unknown_projects(self, line: int) -> None:
        """From here on, any project might depend on any other."""
        replace(self, target="**").add("mention", line, ANY_PROJECT)

    def set_property(self, name: str, line: int | None, value: Value) -> None:
        for key, inner in flattened(self.prefix + name, value):
            self.add("property", line, "\n".join(items(inner)), key)
        if name in ("group", "version") and not self.prefix:
            self.set_property(f"rootProject.{name}", line, value)
