PYTHON ?= python3
BIN := .venv/bin

.PHONY: accuracy bench soak crawl fit fit-discovery layers quick test lint setup

crawl: setup
	$(BIN)/scrapy crawl source -a wrapper=amazon_books -O books.jsonl

# Playwright's driver starts faster from Node's cache.
test: export NODE_COMPILE_CACHE = $(CURDIR)/.venv/node-cache
test: setup
	@.ci/ensure-servers
	$(BIN)/pytest -n 4 --dist worksteal -rfEs

# The engine alone, on saved layers.
quick: setup
	$(BIN)/pytest tests/page tests/engine tests/discover

layers: setup
	rm -rf tests/layers
	$(MAKE) quick

# SHARED holds the labelled pages and their scorer. SAMPLE=1 takes a fixed sample of them, ALL=1 adds other examples and
# the baselines, and TABLE=1 what each kind of feature is worth. LAYERS=FOLDER keeps the rendered pages for the next run.
SHARED ?= ../shared
KEPT = $(if $(LAYERS),--layers $(LAYERS))
accuracy: setup
	$(BIN)/python -m benchmarks.accuracy $(SHARED) $(KEPT) $(if $(SAMPLE),--sample) $(if $(ALL),--all) \
		$(if $(TABLE),--table) $(if $(LEFT_OUT),--left-out)

fit: setup
	$(BIN)/python -m benchmarks.fit_cuts $(SHARED) $(KEPT)
	$(BIN)/python -m benchmarks.fit_learning $(SHARED) $(KEPT)
	$(BIN)/python -m benchmarks.fit $(SHARED) $(KEPT)

fit-discovery: setup
	$(BIN)/python -m benchmarks.fit_discovery $(SHARED) $(KEPT)

# With CORPUS=FOLDER, it also takes the measures that need saved sites, and with SITES=FOLDER that of the
# second night. All run, and it fails if any missed its target.
bench: setup
	@.ci/ensure-servers
	@for measure in speed scaling closing learning workers nights labelling_long $(if $(CORPUS),compiled extraction labelling); do \
		case $$measure in compiled|extraction|labelling) set -- "$(CORPUS)";; esac; \
		$(BIN)/python -m benchmarks.$$measure "$$@" || failed="$$failed $$measure"; \
	done; \
	$(if $(SITES),$(BIN)/python -m benchmarks.real_sites $(SITES) || failed="$$failed real_sites";) \
	test -z "$$failed" || { echo "Failed or missed a target:$$failed" >&2; exit 1; }

soak: setup
	$(BIN)/python -m benchmarks.soak
	$(BIN)/python -m benchmarks.excess
	$(BIN)/python -m benchmarks.database
	ADMIN_ROWS=1000 $(BIN)/pytest tests/crawl/soak_faults.py tests/navigate/test_admin.py
	$(if $(wildcard $(SHARED)/corpus),$(MAKE) accuracy ALL=1)

# Needs Node.js, for the JavaScript.
lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes oxlint@1.99.0 --config .ci/oxlint.json --deny-warnings vexspider

setup: .venv/installed
	@.ci/ensure-browser $(BIN)/python
	@$(BIN)/python -m compileall -q vexspider  # where Python writes no bytecode, each start would compile it all

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
