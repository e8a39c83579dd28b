"""Questions about dependencies."""

import difflib

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.result import Result


class PackageQueries(Queries):
    def deps(self, repo: str | None = None) -> Result:
        """The packages that a repository requires, or that each one does."""
        names = [name for (name,) in self.sql("select repo from kb_repositories order by repo")]
        if repo is not None and repo not in names:
            raise InputError(f"no repository is named {repo!r}; there are {', '.join(names)}")
        return self._call("dependencies_of_repository", repo)

    def package_users(self, package: str) -> Result:
        """The repositories that require a package, given in any spelling that its registry takes.

        A prefix such as `npm:` keeps to one registry.
        """
        result = self._call("package_users", package)
        if not result:
            names = [name for (name,) in self.sql("select distinct package from kb_dependencies")]
            if near := difflib.get_close_matches(package.lower(), names):
                result.notes.append(f"Did you mean {', '.join(near)}?")
        return result
