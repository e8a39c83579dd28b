"""TypeScript and JavaScript, and the configuration files that say where their imports lead."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.code.languages.typescript import tables as tables

# The last three are where projects keep the files that they extend.
CONFIG_FILES = (
    *("tsconfig*.json", "jsconfig*.json", "*.tsconfig.json"),
    *("*base.json", "*tsconfig/*.json", "*typescript-config/*.json"),
)
BUNDLER_FILES = tuple(
    f"{name}.{extension}"
    for name in (
        *("vite.config*", "vitest.config*", "webpack*", "rspack.config*", "rsbuild.config*"),
        *("rollup.config*", "vue.config", "craco.config", "next.config", "nuxt.config"),
        *("svelte.config", "astro.config", "electron.vite.config", "babel.config"),
    )
    for extension in ("js", "cjs", "mjs", "ts", "mts")
)
DIALECTS = f"{__name__}.language"
READERS = (
    Reader(
        "typescript",
        ("*.ts", "*.mts", "*.cts"),
        f"{DIALECTS}:TypeScript.read",
        "typescript",
        interpreters=("bun", "deno", "ts-node*", "tsx"),
    ),
    Reader("tsx", ("*.tsx",), f"{DIALECTS}:Tsx.read", "typescript"),
    Reader(
        "javascript",
        ("*.js", "*.jsx", "*.mjs", "*.cjs"),
        f"{DIALECTS}:JavaScript.read",
        "javascript",
        interpreters=("node", "nodejs", "zx"),
    ),
    Reader("tsconfig", CONFIG_FILES, f"{__name__}.config:read_config"),
    Reader("bundler", BUNDLER_FILES, f"{__name__}.bundlers:read_aliases"),
    Reader("sveltekit", ("svelte.config.[jt]s",), f"{__name__}.bundlers:read_sveltekit"),
    Reader("nuxt", ("nuxt.config.[jt]s",), f"{__name__}.bundlers:read_nuxt"),
    Reader("vue_cli", ("vue.config.*js",), f"{__name__}.bundlers:read_vue_cli"),
)
