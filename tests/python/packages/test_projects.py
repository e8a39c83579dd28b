"""What the graph says of the projects in tests/fixtures/packages."""

import json

import pytest

from support import cli


def targets(graph, edge, source, column="d.name"):
    rows = graph.sql(f"""
        select {column} from kb_edges e
        join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where e.type = '{edge}' and s.path = 'packages/{source}'
            and s.type in ('Project', 'Solution')
        order by 1
    """)
    return [value for (value,) in rows]


def requires(graph, manifest):
    use = "if(e.attrs -> 'dev', 'dev', null), if(e.attrs -> 'optional', 'optional', null)"
    line = f"concat_ws(' ', d.name, e.attrs ->> 'version', {use})"
    return targets(graph, "REQUIRES", manifest, line)


def attrs(graph, manifest):
    query = f"select attrs from kb_nodes where type = 'Project' and path = 'packages/{manifest}'"
    return graph.sql(query).dicts()[0]["attrs"]


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        ("cargo/Cargo.toml", []),
        (
            "cargo/crates/cli/Cargo.toml",
            [
                "crates.io:kiln_core 0.4",
                "crates.io:kiln_mock 0.3 dev",
                "crates.io:kiln_wire 1.2 optional",
            ],
        ),
        (
            "dotnet/Web/Web.csproj",
            ["nuget:shop.analyzers 1.0 dev", "nuget:shop.json 2.0.0", "nuget:shop.log 3.1.1"],
        ),
        ("dotnet/Web.Checks/Web.Checks.csproj", ["nuget:xunit 2.9.0"]),
        ("dotnet/Legacy/Legacy.csproj", ["nuget:shop.log 2.0.0"]),
        ("go/app/go.mod", ["go:example.org/dock/rope v1.0.0", "go:example.org/dock/tar v0.3.1"]),
        (
            "maven/app/pom.xml",
            [
                "maven:org.anvil:anvil 6.2 optional",
                "maven:org.anvil:probe 1 dev",
                "maven:org.forge:forge-api 2.1",
            ],
        ),
        (
            "npm/libs/app/package.json",
            ["npm:@loom/ui *", "npm:loom-thread ^4", "npm:loom-yarn 1.10"],
        ),
        ("npm/libs/ui/package.json", ["npm:loom-frame >=18 optional"]),
        (
            "python/service/pyproject.toml",
            [
                "pypi:mill-gauge ~=4.0 dev",
                "pypi:mill-sail optional",
                "pypi:mill-sieve ==1 dev",
                "pypi:mill-stone >=2,<3",
                "pypi:mill-tools",
                "pypi:mill-wheel ==7",
            ],
        ),
        ("python/tools/setup.cfg", ["pypi:mill-grain >=1"]),
        (
            "python/bakery/pyproject.toml",
            [
                "pypi:bake-flour ==3",
                "pypi:bake-oven ==2.1",
                "pypi:bake-salt",
                "pypi:bake-scale >=2 dev",
                "pypi:mill-tools dev",
            ],
        ),
    ],
)
def test_requirements(graph, manifest, expected):
    assert requires(graph, manifest) == expected


def test_a_table_that_only_supplies_versions_requires_nothing(graph):
    assert not graph.sql("from kb_nodes where type = 'Dependency' and name like '%unused'")


@pytest.mark.parametrize(
    ("manifest", "referenced"),
    [
        ("cargo/crates/cli/Cargo.toml", "kiln-core"),
        ("dotnet/Web/Web.csproj", "Domain"),
        ("dotnet/Web.Checks/Web.Checks.csproj", "Web"),
        ("go/app/go.mod", "example.org/patched/rope"),
        ("maven/app/pom.xml", "org.forge:forge-api"),
        ("npm/libs/app/package.json", "@loom/ui"),
        ("python/service/pyproject.toml", "mill_tools"),
    ],
)
def test_projects_reference_each_other(graph, manifest, referenced):
    assert targets(graph, "REFERENCES", manifest) == [referenced]


def test_solutions_hold_their_projects_and_report_a_missing_one(graph):
    assert targets(graph, "CONTAINS", "dotnet/Shop.sln") == ["Domain", "Web"]
    assert targets(graph, "CONTAINS", "dotnet/Old.slnx") == ["Legacy"]
    problems = graph.sql("select path, reason from kb_problems where path like 'packages/dot%'")
    assert problems.rows == [
        ("packages/dotnet/Shop.sln", "names the project Gone/Gone.csproj, which is not indexed")
    ]


def test_compile_items_decide_which_files_belong(graph):
    sdk_style = targets(graph, "CONTAINS", "dotnet/Domain/Domain.csproj")
    assert sdk_style == ["Kept.cs", "Linked.cs", "Order.cs"]
    assert targets(graph, "CONTAINS", "dotnet/Legacy/Legacy.csproj") == ["Linked.cs", "Listed.cs"]


@pytest.mark.parametrize(
    ("manifest", "expected"),
    [
        ("dotnet/Web/Web.csproj", {"framework": "net6.0", "output_type": "Exe"}),
        ("dotnet/Legacy/Legacy.csproj", {"framework": "net452", "output_type": "WinExe"}),
        ("dotnet/Web.Checks/Web.Checks.csproj", {"test": True}),
        (
            "dotnet/Domain/Domain.csproj",
            {"frameworks": ["netstandard2.0", "net6.0"], "root_namespace": "Shop.Domain"},
        ),
        ("cargo/crates/core/Cargo.toml", {"version": "0.4.0", "edition": "2021"}),
        ("maven/api/pom.xml", {"version": "2.1"}),
        (
            "python/tools/setup.cfg",
            {
                "package": "mill-tools",
                "version": "0.2",
                "source_roots": ["packages/python/tools/lib", "packages/python/tools"],
            },
        ),
    ],
)
def test_project_properties(graph, manifest, expected):
    found = attrs(graph, manifest)
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("given", "package"),
    [
        ("MILL.stone", "mill-stone"),
        ("pypi:mill_stone", "mill-stone"),
        ("kiln-wire", "kiln_wire"),
        ("Shop.Log", "shop.log"),
        ("probe", "org.anvil:probe"),
        ("tide-core", "org.quay:tide-core"),
    ],
)
def test_users_are_found_by_any_spelling(graph, given, package):
    users = graph.package_users(given).dicts()
    assert [(user["repo"], user["package"]) for user in users] == [("shop", package)]


def test_the_deps_command(kb_dir):
    listed = json.loads(cli("deps", "shop", "--json", "--kb", kb_dir).stdout)
    assert {"name": "Shop.Log", "versions": ["2.0.0", "3.1.1"]} in [
        {"name": row["name"], "versions": row["versions"]} for row in listed
    ]
    assert "kiln-mock" in cli("deps", "--users", "kiln_mock", "--kb", kb_dir).stdout
    assert "mill-stone" in cli("deps", "--users", "mill-stones", "--kb", kb_dir).stdout
    assert "there are shop" in cli("deps", "elsewhere", "--kb", kb_dir, status=2).stderr


def test_a_path_that_leads_nowhere_is_a_problem(graph):
    problems = graph.sql(
        "select line, reason from kb_problems where path like '%/bakery/%/dev.txt'"
    )
    assert problems.rows == [
        (3, "includes gone.txt, which is not indexed or is no list of packages"),
        (4, "requires ../absent, where no project is indexed"),
    ]


@pytest.mark.parametrize(
    ("package", "title", "place"),
    [
        ("bake-icing", "Not read whole, and naming", "python/bakery/Podfile:2"),
        ("org.quay:tide-hidden", "Not read whole, and naming", "gradle/loose/build.gradle:2"),
        ("tide-unused", "Naming", "gradle/gradle/libs.versions.toml:8"),
    ],
)
def test_an_empty_answer_says_where_the_package_is_named(graph, package, title, place):
    users = graph.package_users(package)
    heading, found = users.notes[0].split("\n")
    assert not users and heading.startswith(f"{title} {package}")
    assert found == f"  shop  packages/{place}"


def test_every_answer_names_the_manifests_that_were_not_read(kb_dir):
    for arguments in ([], ["--users", "kiln_mock"], ["--users", "named-nowhere"]):
        printed = cli("deps", *arguments, "--kb", kb_dir).stdout
        assert "bakery/Podfile: this kind of manifest is not read" in printed
