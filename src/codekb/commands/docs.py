import shutil
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import click

from codekb.build.invoke import invoke_dbt, target_dir
from codekb.build.session import Session
from codekb.commands._shared import kb_option
from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.request import make_request

ADDITIONS = Path(__file__).with_name("_lineage.html")


@click.command("docs")
@kb_option
@click.option(
    "--output", type=Path, metavar="DIR", help="Write a static site here, and serve nothing."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the site in a browser.")
def command(kb: str | None, output: Path | None, port: int, browser: bool) -> None:
    """Generate the dbt lineage site, and serve it on this machine."""
    folder = GraphFolder.find(kb)
    folder.require_generation()
    site = output or folder.work / "site"
    if site.exists() and not site.is_dir():
        raise InputError(f"{site} is not a folder")
    _generate(folder, site)
    if output:
        click.echo(f"The lineage site is {site / 'index.html'}")
    else:
        _serve(site, port, browser)


def _generate(folder: GraphFolder, site: Path) -> None:
    with Session(make_request({"dir": folder.path})) as session:
        result = invoke_dbt(session, ["docs", "generate", "--static", "--quiet"])
        if not result.success:
            raise click.ClickException(f"dbt docs generate failed: {result.exception}")
        site.mkdir(parents=True, exist_ok=True)
        # The static page holds its data, so it also opens from disk.
        page = (target_dir(session) / "static_index.html").read_bytes()
        (site / "index.html").write_bytes(page + ADDITIONS.read_bytes())
        for artifact in ("manifest.json", "catalog.json"):
            shutil.copyfile(target_dir(session) / artifact, site / artifact)


def _serve(site: Path, port: int, browser: bool) -> None:
    handler = partial(SimpleHTTPRequestHandler, directory=str(site))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        raise InputError(f"cannot serve on port {port}: {error.strerror}; try --port") from None
    with server:
        url = f"http://127.0.0.1:{server.server_port}/"
        click.echo(f"Serving the lineage site at {url} (Ctrl-C stops it)")
        if browser:
            webbrowser.open(url)
        server.serve_forever()
