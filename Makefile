PYTHON ?= python3
BIN := .venv/bin

.PHONY: crawl test lint setup

crawl: setup
	$(BIN)/scrapy crawl source -a wrapper=amazon_books -O books.jsonl

test: setup
	@.ci/ensure-postgres
	$(BIN)/pytest -n 2

# Needs Node.js, for the JavaScript.
lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes oxlint@1.99.0 --config .ci/oxlint.json --deny-warnings vexspider

setup: .venv/installed
	@.ci/ensure-browser $(BIN)/python

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
