"""The aliases that are read from a bundler's configuration, and the zone of what it builds."""

import pytest

from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.languages.typescript.tables import Option


@pytest.mark.parametrize(
    ("text", "option", "folder"),
    [
        ("x = { alias: { '@': path.resolve(__dirname, 'src') } }", "alias", "./src"),
        ("x = { alias: { '@/': `${__dirname}/src` } }", "alias", ".//src"),
        ("x = { alias: [{ find: '@', replacement: resolve('src') }] }", "projectAlias", "./src"),
        ("const alias = { '@': '/src' }; x = { alias }", "projectAlias", ".//src"),
        ("config.resolve.alias['@'] = join(__dirname, 'src')", "alias", "./src"),
        ("config.resolve.alias.set('a', 'b').set('@', resolve('src'))", "projectAlias", "./src"),
    ],
)
def test_an_alias_is_read_in_every_spelling(text, option, folder):
    rows = read_file("vite.config.js", text.encode()).rows[Option]
    assert [(row.option, row.pattern, row.value) for row in rows] == [
        (option, "@", folder),
        (option, "@/*", f"{folder}/*"),
    ]


@pytest.mark.parametrize("target", ["'preact/compat'", "require.resolve('preact')", "false"])
def test_an_alias_for_a_package_is_no_folder(target):
    text = f"x = {{ alias: {{ react: {target} }} }}"
    assert read_file("webpack.config.js", text.encode()).rows[Option] == []


def test_build_output_is_generated(graph):
    query = """
        select path from kb_nodes
        where type = 'File' and addon_kind = 'generated' and path like 'typescript/kiosk/%'
    """
    assert list(graph.sql(query)) == [("typescript/kiosk/storybook-static/menu.js",)]
