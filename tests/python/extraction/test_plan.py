import re

import pytest

from codekb import InputError
from codekb_extract.files.plan import make_plan
from codekb_extract.files.settings import load_settings, unused_tables
from support import commit, git, write_files


def names(tmp_path, *roots):
    return [repository.name for repository in make_plan(roots, tmp_path / "kb").repositories]


def test_a_name_is_the_setting_else_the_origin_else_the_folder(tmp_path):
    plain, cloned = commit(tmp_path / "plain"), commit(tmp_path / "cloned")
    chosen = commit(tmp_path / "chosen", {"codekb.toml": 'repo = "mine"'})
    for root in (cloned, chosen):
        git(root, "remote", "add", "origin", "https://user:token@example.org/team/shop.git/")
    assert names(tmp_path, plain, cloned, chosen, plain) == ["plain", "shop", "mine"]


def test_a_second_worktree_adds_its_folder(tmp_path):
    main = commit(tmp_path / "shop")
    git(main, "worktree", "add", "-q", tmp_path / "hotfix")
    assert names(tmp_path, main, tmp_path / "hotfix") == ["shop", "shop@hotfix"]


def test_two_repositories_of_one_name_are_told_which_setting_to_use(tmp_path):
    first, second = commit(tmp_path / "a/api"), commit(tmp_path / "b/api")
    with pytest.raises(InputError, match="both named 'api'; set repo = "):
        names(tmp_path, first, second)
    write_files(tmp_path, {"kb/codekb.toml": f'[repositories."{second}"]\nrepo = "api-b"'})
    assert names(tmp_path, first, second) == ["api", "api-b"]


def test_a_table_that_names_no_repository_is_reported(tmp_path):
    tables = '[repositories.api]\n[repositories."../web"]\n[repositories.apj]\n'
    write_files(tmp_path, {"kb/codekb.toml": tables})
    (warning,) = unused_tables(tmp_path / "kb", [tmp_path / "api", tmp_path / "web"])
    assert "no repository has the folder name or path 'apj'" in warning


def test_the_graphs_settings_win_over_the_repositorys_and_flags_over_both(tmp_path):
    own = 'repo = "a"\nhistory = "tags"\nowner = "o"\n[zones]\nvendor = ["v/"]'
    graphs = 'repo = "b"\nhistory = "v1.."\n[zones]\noca = ["x/"]'
    write_files(tmp_path, {"r/codekb.toml": own, "kb/codekb.toml": graphs})
    settings = load_settings(tmp_path / "r", tmp_path / "kb", {"history": "none"})
    assert (settings.owner, settings.repo, settings.history) == ("o", "b", "none")
    assert settings.zones == {"vendor": ["v/"], "oca": ["x/"]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_are_read_as_windows_saves_them(tmp_path, encoding):
    write_files(tmp_path, {"codekb.toml": '# für uns\r\n\r\nrepo = "café"\r\n'.encode(encoding)})
    assert load_settings(tmp_path).repo == "café"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude = []", "unknown setting 'exlude'; did you mean exclude?"),
        ('exclude = "docs"', "exclude must be a list of gitignore patterns, not 'docs'"),
        ('[zones]\nvendr = ["a"]', "did you mean zones.vendor?"),
        ('[zones]\nvendor = ["!a"]', "takes no pattern that starts with !"),
        ("zones = 3", "zones must be a table"),
        ("[limits]\nmax_file_bytes = 0", "must be a whole number above 0, not 0"),
        ('[odoo]\nmanifest_out = "../out.json"', "must be a path inside the repository"),
        ("repo = \n", "line 1"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, text, message):
    write_files(tmp_path, {"codekb.toml": text})
    with pytest.raises(InputError, match=re.escape(message)) as error:
        load_settings(tmp_path)
    assert "\n" not in str(error.value)


def test_the_manifests_flags_mean_the_repository_that_has_that_folder(tmp_path):
    roots = [commit(tmp_path / "core"), commit(tmp_path / "own", {"custom/a.py": ""})]
    plan = make_plan(roots, tmp_path / "kb", {"addons_path": "custom", "history": "tags"})
    chosen = [(r.settings.addons_path, r.settings.history) for r in plan.repositories]
    assert chosen == [(None, "tags"), ("custom", "tags")]
    with pytest.raises(InputError, match="the addons path costum is not a folder"):
        make_plan(roots, tmp_path / "kb", {"addons_path": "costum"})
