"""What only a graph of several repositories shows."""


def test_a_repository_is_described_without_its_credentials(past, workshop):
    (ledger,) = past.sql("from kb_nodes where type = 'Repository' and name = 'ledger'").dicts()
    languages = ledger["attrs"].pop("languages")
    assert ledger["attrs"] == {
        "path": str(workshop / "ledger"),
        "url": "https://example.org/Acme/ledger",
        "default_branch": "main",
        "owner": "Acme",
        "topics": ["money"],
    }
    assert list(languages) == ["python", "sql", "shell"]
    assert round(sum(languages.values())) == 100


def test_owners_and_forks_come_from_remotes(edges):
    assert edges("OWNED_BY", "true") == [
        ("copy", "example.org/someone"),
        ("ledger", "example.org/acme"),
    ]
    assert edges("FORKED_FROM", "true") == [("copy", "ledger")]


def test_a_dependency_resolves_to_the_original_and_not_its_fork(past, edges):
    assert edges("RESOLVES_TO", "true") == [("pypi:ledger-lib", "ledger")]
    users = past.package_users("Ledger.Lib").dicts()
    assert [(user["repo"], user["provided_by"]) for user in users] == [("till", ["ledger"])]


def test_calls_cross_into_the_repository_that_provides_a_package(edges):
    assert edges("CALLS", "s.repo = 'till' and d.repo = 'ledger'") == [("use", "fresh")]
    assert edges("IMPORTS", "s.repo = 'till' and d.repo = 'ledger'") == [("use.py", "far.py")]
