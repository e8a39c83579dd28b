import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.engine.reading import read_content
from codekb_extract.engine.registry import readers_for
from codekb_extract.subjects.packages import READERS
from codekb_extract.subjects.packages.conditions import parse_condition
from codekb_extract.subjects.packages.tables import (
    ALWAYS,
    NEVER,
    Comparison,
    Entry,
    Manifest,
    Requirement,
)
from codekb_extract.subjects.packages.urls import repository_url
from support import FIXTURES

OURS = {reader.name for reader in READERS}
SAMPLES = [
    file
    for file in sorted((FIXTURES / "packages").rglob("*"))
    if OURS.intersection(readers_for(file.name)) and file.name != "Podfile"
]


def read(name, content):
    content = content.encode() if isinstance(content, str) else content
    rows = read_content(sorted(OURS.intersection(readers_for(name))), content).rows
    return {kind: found for kind, found in rows.items() if found}


def required(name, content):
    return [(found.name, found.version) for found in read(name, content).get(Requirement, [])]


def test_a_gemspec_is_read_without_being_run():
    gemspec = """
        Gem::Specification.new do |gem|
          gem.name = "perch"
          gem.add_dependency "rack".freeze, [">= 2", "< 4"]
          gem.add_development_dependency(%q<rake>)
          extras.each { |name| gem.add_dependency name }
        end
    """
    rows = read("perch.gemspec", gemspec)
    assert rows[Manifest][0].name == "perch"
    assert [(found.name, found.version, found.is_dev) for found in rows[Requirement]] == [
        ("rack", ">= 2, < 4", False),
        ("rake", None, True),
    ]
    assert [problem.line for problem in rows[Problem]] == [6]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"\n\n{text}\n\n".encode(),
    ],
    ids=["bom", "utf-16 with crlf", "blank lines"],
)
def test_a_manifest_reads_the_same_however_it_is_saved(save):
    def said(file, content):
        rows = read(file.name, content)
        return {
            kind: [row._replace(line=None) if "line" in kind._fields else row for row in rows[kind]]
            for kind in rows
            if ".text." not in kind.__module__
        }

    for file in SAMPLES:
        plain = said(file, file.read_text())
        assert Manifest in plain and Problem not in plain, file
        assert said(file, save(file.read_text())) == plain, file


@pytest.mark.parametrize(
    ("name", "content", "line", "reason"),
    [
        ("Cargo.toml", "[package]\nname = \n", 2, "not valid TOML"),
        ("package.json", '{\n"name": "a"\n"b": 1}', 3, "not valid JSON"),
        ("Cargo.toml", "", None, "has neither a [package]"),
        ("package.json", "[]", None, "should hold a table"),
        ("package.json", '{"dependencies": ["a"]}', None, "dependencies should be a table"),
        ("pnpm-workspace.yaml", "packages:\n  - a\n b: [", 3, "not valid YAML"),
        ("pom.xml", "\n<project>\n<a></project>", 3, "not valid XML: mismatched tag"),
        ("pom.xml", "<project/>", None, "has no <artifactId>"),
        ("App.csproj", "<Solution/>", None, "should be <Project>"),
        ("App.sln", "nothing", None, "header"),
        ("go.mod", "go 1.22", None, "has no module line"),
        ("go.mod", "module m\nrequire only-a-name", 2, "not a valid directive"),
        ("requirements.txt", "fine\nnot = fine", 2, "not a valid requirement: not = fine"),
        ("pyproject.toml", "[project]\nname = 3", None, "project.name should be text"),
        ("setup.cfg", "name = a", None, "not a valid setup.cfg"),
        ("setup.py", "import setuptools\nsetuptools.setup(install_requires=f())", 2, "computed"),
        ("setup.py", "import setuptools\nsetuptools.setup(**f())", 2, "computed"),
        (
            "setup.py",
            "import setuptools\nA = []\nA.append('a')\nsetup(tests_require=A)",
            4,
            "partly",
        ),
        ("constraints.txt", "fine\nnot = fine", 2, "not a valid requirement"),
        ("requirements.txt", "fine\n- other", 2, "not a valid requirement"),
        ("Pipfile", "[packages]\na = 1", None, "packages.a should be text"),
        ("libs.versions.toml", "[libraries]\na =", 2, "not valid TOML"),
        ("shard.yml", "{}", None, "this kind of manifest is not read"),
        ("environment.yml", "dependencies:\n  - a", None, "this kind of manifest is not read"),
    ],
)
def test_a_broken_manifest_names_the_cause(name, content, line, reason):
    (problem,) = read(name, content)[Problem]
    assert problem.line == line
    assert reason in problem.reason


def test_requirements_files_take_all_that_pip_does():
    assert required(
        "requirements.txt",
        """
        # pinned
        --index-url https://example.org/simple
        Alpha_One[extra] (>=1.0, <2) ; python_version < "3.12"  # why
        beta==2.0 \\
            --hash=sha256:00
        -e git+https://user:secret@example.org/team/gamma.git@v3#egg=gamma
        delta @ https://example.org/delta.zip
        """,
    ) == [("Alpha_One", ">=1.0,<2"), ("beta", "==2.0"), ("gamma", "v3"), ("delta", None)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("https://example.org/a_b-1.2%2Bcpu-py3-none-any.whl#sha256=00", ("a-b", "==1.2+cpu")),
        ("./vendor/a-b-1.2.tar.gz ; python_version > '3'", ("a-b", "==1.2")),
        ("a @ https://example.org/a-1.2-py3-none-any.whl", ("a", "==1.2")),
        ("a[x] @ git+ssh://git@example.org/team/b.git@v1", ("a", "v1")),
        ("--editable=git+git@example.org:team/b.git@v1#egg=a[x]", ("a", "v1")),
        ("git+https://example.org/team/b#egg=a-b-1.0", ("a-b", None)),
    ],
)
def test_a_url_or_an_archive_names_its_package(line, expected):
    assert required("requirements.txt", line) == [expected]
    assert Problem not in read("requirements.txt", line)


@pytest.mark.parametrize(
    "url",
    [
        "git+https://user:secret@example.org/team/tool.git@v1",
        "git+https://example.org/team/all.git#subdirectory=libs/tool",
        "https://example.org/team/tool/archive/refs/heads/main.zip",
    ],
)
def test_a_url_that_names_no_package_counts_under_its_own_name_and_says_so(url):
    rows = read("requirements.txt", f"# why\n{url}")
    assert [found.name for found in rows[Requirement]] == ["tool"]
    ((line, reason),) = rows[Problem]
    assert line == 2 and reason.endswith("taken to be tool") and "secret" not in reason


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("requirements.txt", "-ra.txt\n--requirement=b.txt"),
        ("setup.cfg", "[options]\ninstall_requires = file: a.txt, b.txt"),
        ("pyproject.toml", "[tool.setuptools.dynamic]\ndependencies.file = ['a.txt', 'b.txt']"),
    ],
)
def test_a_manifest_may_include_files(name, content):
    found = [(each.role, each.path) for each in read(name, content)[Requirement]]
    assert found == [("includes", "a.txt"), ("includes", "b.txt")]


def test_a_pipfile_has_categories_and_locations():
    rows = read(
        "Pipfile",
        """
        [requires]
        python_version = "3.12"
        [packages]
        alpha = "*"
        beta = { git = "https://example.org/team/beta.git", ref = "v2", editable = true }
        c0ffee1 = { file = "https://example.org/gamma-3.0-py3-none-any.whl" }
        [dev-packages]
        "delta[x]" = { version = ">=4" }
        [gpu]
        epsilon = "==5"
        """,
    )[Requirement]
    assert [(r.name, r.version, r.is_dev, r.is_optional) for r in rows] == [
        ("alpha", None, False, False),
        ("beta", "v2", False, False),
        ("gamma", "==3.0", False, False),
        ("delta", ">=4", True, False),
        ("epsilon", "==5", False, True),
    ]


def test_the_tables_of_hatch_flit_pdm_and_rye_are_read():
    content = """
        [tool]
        hatch.envs.check.dependencies = ["alpha"]
        flit.metadata.requires = ["beta"]
        pdm.dev-dependencies.all = ["-e gamma @ file:///${PROJECT_ROOT}/gamma"]
        rye.dev-dependencies = ["delta"]
    """
    names = {name for name, _ in required("pyproject.toml", content)}
    assert names == {"alpha", "beta", "gamma", "delta"}


def test_setup_py_may_spread_its_arguments():
    script = "import setuptools\nA = dict(install_requires=['alpha'])\nsetuptools.setup(**A)"
    assert required("setup.py", script) == [("alpha", None)]
    assert Problem not in read("setup.py", script)


def test_another_file_under_a_manifests_name_is_no_problem():
    assert Problem not in read("environment.yml", "region: north")
    assert Problem not in read("links.txt", "https://example.org/a\nhttps://example.org/b")


def test_prose_named_like_a_requirements_file_requires_nothing():
    prose = "Requirements\n============\n\nYou will need these:\n\n* a computer\n"
    assert required("requirements.txt", prose) == []


def test_poetry_groups_are_dev_and_python_is_no_package():
    rows = read(
        "pyproject.toml",
        """
        [tool.poetry.dependencies]
        python = "^3.11"
        alpha = { version = "^1", optional = true }
        [tool.poetry.group.check.dependencies]
        beta = [{ version = "1", python = "<3.12" }, { version = "2", python = ">=3.12" }]
        """,
    )[Requirement]
    assert [(r.name, r.version, r.is_dev, r.is_optional) for r in rows] == [
        ("alpha", "^1", False, True),
        ("beta", "1", True, False),
        ("beta", "2", True, False),
    ]


def test_setup_py_is_read_without_being_run():
    rows = read(
        "setup.py",
        "from setuptools import setup, find_packages\n"
        "raise SystemExit\n"
        "BASE = ['alpha>=1']\n"
        "setup(name='demo', install_requires=BASE + ['beta'], packages=find_packages('lib'))\n",
    )
    assert [r.name for r in rows[Requirement]] == ["alpha", "beta"]
    assert [entry.target for entry in rows[Entry]] == ["lib", "src", "."]


def test_setup_cfg_may_hold_quotes_and_comments():
    (manifest,) = read("setup.cfg", '[Metadata]\nName = "demo"  # why\n')[Manifest]
    assert manifest.name == "demo"


def test_a_setup_file_of_another_tool_is_no_project():
    assert Manifest not in read("setup.cfg", "[flake8]\nmax-line-length = 99\n")
    assert Manifest not in read("setup.py", "def setup(app): ...\nsetup(None)\n")


def test_package_json_may_hold_comments_and_trailing_commas():
    content = '{ // why\n "dependencies": { "a": "https://example.org/a.tgz", /* , } */ }, }'
    assert required("package.json", content) == [("a", "https://example.org/a.tgz")]


def test_a_pom_may_use_html_entities():
    pom = "<project><artifactId>a</artifactId><name>S&oslash;ren &amp; co</name></project>"
    assert Problem not in read("pom.xml", pom)


def test_msbuild_ignores_letter_case():
    def project(tags):
        rows = read("a.CSPROJ", "<Project><{}><{} {}='A' {}='1'/></{}></Project>".format(*tags))
        return {kind: rows[kind] for kind in rows if ".text." not in kind.__module__}

    tags = ["ItemGroup", "PackageReference", "Include", "Version", "ItemGroup"]
    assert project(tags) == project([tag.lower() for tag in tags])
    assert len(project(tags)) == 2


def test_odoo_external_dependencies():
    manifest = "# licence\n{'external_dependencies': {'python': ['alpha<3'], 'bin': ['pdftk']}}"
    rows = read("__manifest__.py", manifest)[Requirement]
    assert [(r.registry, r.name, r.version) for r in rows] == [
        (None, "alpha", "<3"),
        ("system", "pdftk", None),
    ]


def test_conditions_flatten_into_alternatives():
    is_a, is_b = Comparison("$(A)", "equals", "1"), Comparison("$(B)", "startswith", "net")
    not_a, not_b = is_a._replace(expected=False), is_b._replace(expected=False)
    either = "'$(A)' == '1' OR $(B.StartsWith('net'))"

    def flat(*conditions):
        return [list(alternative) for alternative in parse_condition(conditions)]

    assert flat(either) == [[is_a], [is_b]]
    assert flat(f"!({either})") == [[not_a, not_b]]
    assert flat(either, "$(A) != 1 and Exists('x')") == [[is_a, not_a], [is_b, not_a]]


@pytest.mark.parametrize("condition", ["$([System.IO.File]::Exists('x'))", "$(A) > 3", "(("])
def test_a_condition_that_needs_a_build_is_left_to_the_caller(condition):
    assert not parse_condition((condition,), NEVER)
    assert parse_condition((condition,), ALWAYS) == [()]


@pytest.mark.parametrize(
    "address",
    [
        "https://user:p@ss@example.org/team/tool.git",
        "https://example.org/team/tool/?token=secret",
        "git@example.org:team/tool.git",
        "ssh://git@example.org:2222/team/tool.git",
        "git+https://example.org/team/tool.git#main",
        "scm:git:git://example.org/team/tool",
        "https://example.org/team/tool/tree/main/packages/core",
    ],
)
def test_a_remote_has_one_spelling_and_no_credentials(address):
    assert repository_url(address) == "https://example.org/team/tool"
