import importlib.util

from support import PROJECT, require


def test_the_notebook_runs_and_draws(kb_dir, monkeypatch):
    require(importlib.util.find_spec("nbclient"), "needs the notebook extra")
    import nbclient
    import nbformat

    monkeypatch.setenv("CODEKB_DIR", str(kb_dir))
    notebook = nbclient.execute(nbformat.read(PROJECT / "notebooks/tour.ipynb", as_version=4))
    outputs = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())
    ]
    assert sum("image/png" in output for output in outputs) == 3
    assert any("<svg" in output.get("text/html", "") for output in outputs)
