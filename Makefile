PYTHON ?= python3
VENV ?= .venv
MANIFEST ?= manifests/sample.toml
BIN := $(VENV)/bin

.PHONY: run test lint bench

run: $(VENV)/.has-test
	$(BIN)/corpusbuilder run $(MANIFEST)

test: $(VENV)/.has-test
	$(BIN)/pytest -n auto --maxprocesses 4

lint: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(ARGS)

# One mark per extra, so that each target installs only what it needs, and only once.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
