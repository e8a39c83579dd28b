# The first Python on the PATH that `requires-python` in pyproject.toml admits.
IS_SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11; do \
	$$name $(IS_SUPPORTED) 2>/dev/null && echo $$name && break; done)
REPO ?= example
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --compile --constraint constraints.txt
NPX := npx --yes
FRONT_END := src/codekb/explorer/static

.PHONY: graph compiled test lint accuracy extras docs clean

graph: compiled  ## Build the graph of REPO into REPO/.codekb
	$(BIN)/codekb build "$(REPO)" $(FLAGS)

compiled: .venv/base  ## Have dbt compile the project, unless it is as it was
	$(BIN)/python -m codekb.build.compiled

test: .venv/dev compiled  ## Run the tests
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

lint: .venv/dev  ## Check the Python, the SQL and the explorer's front end
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/sqlfluff lint models tests/dbt
	$(NPX) @biomejs/biome@2.3.8 ci --line-width=110 --indent-style=space $(FRONT_END)
	$(NPX) --package typescript@5.9.3 tsc --checkJs --strict --noEmit --target es2022 $(FRONT_END)/*.js

accuracy: compiled  ## Score the calls in six code bases against their compilers'
	$(BIN)/python benchmarks/accuracy $(FLAGS)

extras: .venv/dev  ## Install every extra, so that no test skips for want of one
	$(PIP) torch==2.13.0
	$(PIP) --editable ".[sentence-transformers,postgres,notebook,dask,cypher,languages]"

docs: graph  ## Serve the lineage site of that graph
	$(BIN)/codekb docs --kb "$(REPO)/.codekb"

clean:
	rm -rf .venv target logs reports example/.codekb example/reports

# An environment that an unsupported Python made is made again.
.venv/base: pyproject.toml constraints.txt
	@$(BIN)/python $(IS_SUPPORTED) 2>/dev/null || { \
		"$(PYTHON)" $(IS_SUPPORTED) 2>/dev/null || { \
			echo "codekb needs Python 3.11, 3.12 or 3.13. Install one, or name it: make PYTHON=path" >&2; \
			exit 1; \
		}; \
		"$(PYTHON)" -m venv --clear .venv; \
	}
	$(PIP) --editable .
	$(BIN)/python -m compileall -q src extract
	touch $@

.venv/dev: .venv/base
	$(PIP) --editable ".[dev]"
	touch $@
