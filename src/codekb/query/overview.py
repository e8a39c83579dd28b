"""A page that orients a newcomer to a repository."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from codekb.formats import own_name
from codekb.query.answer import mermaid_label
from codekb.query.blind_spots import some
from codekb.query.maps import MapQueries
from codekb.quoting import literal

Row = dict[str, Any]
MOST_COMPONENTS, MOST_NEEDS, MOST_NAMES, MOST_TYPES = 16, 4, 8, 10
MOST_ABOUT_CHARACTERS = 400
ONE_TEST_OF_EACH_FILE = """
    select arg_max(id, (kind in ('function', 'method'), starts_with(lower(short_name), 'test')))
    from kb_nodes
    where type = 'Symbol' and (attrs ->> 'test') is not null
    group by repo, path order by hash(path) limit 100
"""
"""A sample is enough to find the runners."""


@dataclass
class Overview:
    """`str` gives it as text of about 1,500 tokens at most."""

    repositories: list[Row]
    languages: list[Row]
    libraries: list[str]
    components: list[Row]
    entry_points: list[Row]
    central_types: list[Row]
    test_commands: list[Row]

    def dict(self) -> Row:
        return asdict(self)

    def mermaid(self) -> str:
        """The largest components, and the strongest dependencies of each."""
        keys = {part["name"]: f"n{number}" for number, part in enumerate(self._largest())}
        lines = [f'{key}["{mermaid_label(self._local(name))}"]' for name, key in keys.items()]
        for part in self._largest():
            needs = [need["name"] for need in part["needs"] if need["name"] in keys]
            lines += [f"{keys[part['name']]} --> {keys[name]}" for name in needs[:MOST_NEEDS]]
        return "\n    ".join(["flowchart LR", *lines])

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _largest(self) -> list[Row]:
        return [p for p in self.components if p["symbols"] or p["files"] > 1][:MOST_COMPONENTS]

    def _local(self, name: str) -> str:
        return name if self.repositories[1:] else name.partition("/")[2] or name

    def _lines(self) -> Iterator[str]:
        for repository in self.repositories[:MOST_NAMES]:
            yield ": ".join(filter(None, [repository["repo"], repository["about"]]))
        languages = [
            f"{r['language']} {r['files']:,}{' (not parsed)' * (not r['is_read'])}"
            for r in self.languages
        ]
        yield f"\nFiles of code: {some(languages, MOST_NAMES)}"
        if self.libraries:
            yield f"Libraries: {some(self.libraries, 2 * MOST_NAMES)}"
        yield f"\nThe largest of {len(self.components):,} components, and what each needs most:"
        for part in self._largest():
            size = (
                f"{part['files']:,} files" if part["files"] > 1 else f"{part['symbols']:,} symbols"
            )
            size += " of tests" * (part["symbols"] > 0 and part["symbols"] == part["test_symbols"])
            needs = some([need["name"].rpartition("/")[2] for need in part["needs"]], MOST_NEEDS)
            yield f"  {self._local(part['name'])} ({size})" + f" -> {needs}" * bool(part["needs"])
        by_kind = defaultdict(list)
        for row in self.entry_points:
            by_kind[row["kind"]].append(row["name"])
        sections = {
            "Entry points:": [
                f"{kind}: {some(names, MOST_NAMES)}" for kind, names in by_kind.items()
            ],
            "Central types, and how many other files use each:": [
                f"{own_name(row)} {row['path']}:{row['line']} ({row['users']:,})"
                for row in self.central_types
            ],
            "To run the tests:": [
                row["command"] + f" (in {row['folder']})" * bool(row["folder"])
                for row in self.test_commands
            ],
        }
        for title, lines in sections.items():
            yield from [f"\n{title}", *(f"  {line}" for line in lines)] if lines else ()


class OverviewQueries(MapQueries):
    def overview(self) -> Overview:
        """What the repository is, what it is made of, where it starts, and how to test it."""
        readmes = self.sql("""
            select repo, arg_min(content, path) as about
            from kb_repositories
            left join (
                select repo, path, content from kb_nodes join kb_contents on id = node_id
                where type = 'File' and regexp_full_match(lower(path), 'readme(\\.\\w+)?')
            ) using (repo)
            group by repo order by repo
        """)
        languages = self.sql("""
            select language, sum(files)::integer as files, bool_or(is_read) as is_read
            from kb_languages where category = 'code'
            group by language order by files desc, language
        """)
        libraries = self.sql("""
            select name from kb_dependencies where dev is not true and optional is not true
            group by name order by name
        """)
        entry_points = self.sql("""
            select points.kind, points.name
            from kb_entry_points as points join kb_nodes as nodes using (id)
            where (nodes.attrs ->> 'test') is null group by 1, 2 order by 1, len(points.name), 2
        """)
        tests = literal([test for (test,) in self.sql(ONE_TEST_OF_EACH_FILE)])
        commands = self.sql(f"""
            select folder, concat_ws(
                ' ', rtrim(replace(runners.command, coalesce(runners.selector, ''), '')),
                -- A runner that takes folders tests only the current one by default.
                if(runners.target = './{{folder}}', './...', null)
            ) as command
            from test_selectors({tests}) join kb_test_runners as runners using (rank)
            group by all order by count(*) desc, 1, 2 limit {MOST_NEEDS}
        """)
        return Overview(
            [{"repo": repo, "about": _first_paragraph(text or "")} for repo, text in readmes],
            languages.dicts(),
            [name for (name,) in libraries],
            self.components().dicts(),
            entry_points.dicts(),
            self.sql(f"from central_types() limit {MOST_TYPES}").dicts(),
            commands.dicts(),
        )


def _first_paragraph(readme: str) -> str:
    """The first that is prose, and not a title, a badge or markup. Links lose their targets."""
    for paragraph in re.split(r"\n\s*\n", readme):
        text = " ".join(re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", paragraph).split())
        if re.match(r"[*_]*\w", text) and text.count(" ") > 4 and not re.search(r"={3}|-{3}", text):
            return text[:MOST_ABOUT_CHARACTERS] + "…" * (len(text) > MOST_ABOUT_CHARACTERS)
    return ""
