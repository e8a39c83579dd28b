PYTHON ?= python3
REPO ?= example
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --compile --constraint constraints.txt

.PHONY: graph test lint extras docs clean

graph: .venv/base  ## Build the graph of REPO into REPO/.codekb
	$(BIN)/codekb build "$(REPO)" $(FLAGS)

test: .venv/dev  ## Run the tests
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

lint: .venv/dev  ## Check the Python and the SQL
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/dbt

extras: .venv/dev  ## Install every extra, so that no test skips for want of one
	$(PIP) torch==2.13.0
	$(PIP) --editable ".[sentence-transformers,postgres,notebook,dask]"

docs: graph  ## Serve the lineage site of that graph
	$(BIN)/codekb docs --kb "$(REPO)/.codekb"

clean:
	rm -rf .venv target logs reports example/.codekb example/reports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	$(BIN)/python -m compileall -q src extract
	touch $@

.venv/dev: .venv/base
	$(PIP) --editable ".[dev]"
	touch $@
