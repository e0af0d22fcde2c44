PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile
FOR_DRAWING := .venv/for-drawing
INSTALLED := .venv/installed
PAPER := examples/paper

.DEFAULT_GOAL := help
.PHONY: help figures test check lint baselines paper bench lock clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

figures: $(FOR_DRAWING) ## Draw all eight figures into figures/
	@$(BIN)/figrepro build

test: check $(INSTALLED) ## Run the check and the tests
	$(BIN)/pytest -n auto

check: $(FOR_DRAWING) ## Check the figures' numbers, claims, lint and pixels
	$(BIN)/figrepro check --force

lint: $(INSTALLED) ## Run ruff, strict mypy and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

baselines: $(FOR_DRAWING) ## Accept the figures as they are now; look at them first
	$(BIN)/figrepro accept --prune
	$(BIN)/figrepro accept gallery --baseline gallery/baselines --prune

paper: $(FOR_DRAWING) ## Compile the example paper (needs pdflatex)
	@command -v pdflatex >/dev/null || { echo "pdflatex is missing: install texlive-latex-recommended" >&2; exit 2; }
	$(BIN)/figrepro build $(sort $(wildcard figures_data/*.yaml)) --venue neurips -f tex -o $(PAPER)/build/figures
	cd $(PAPER)/build && for pass in 1 2; do \
	    pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape ../paper.tex >/dev/null \
	    || { grep -A 4 '^!' paper.log >&2; exit 1; }; done
	@! grep Overfull $(PAPER)/build/paper.log
	@echo "Wrote $(PAPER)/build/paper.pdf"

bench: $(INSTALLED) ## Time builds beside plain scripts; CASES="cold watch" and ROUNDS=1 make it shorter
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt -c requirements.lock
	$(BIN)/python benchmarks/bench.py $(if $(ROUNDS),--rounds $(ROUNDS)) $(CASES)

lock: $(INSTALLED) ## Pin the newest versions in requirements.lock
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
	    --upgrade --no-header --no-annotate --quiet -o requirements.lock

clean: ## Remove what was built, but keep .venv
	rm -rf figures dist reports $(PAPER)/build .pytest_cache .mypy_cache .ruff_cache .import_linter_cache .hypothesis

# Most of pip's time goes on compiling every module, on one core. Here only what drawing imports is compiled, on all
# cores, as some machines forbid writing bytecode on import. A library's file that does not compile is no fault of ours.
SITE = $$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
COMPILE := $(BIN)/python -m compileall -qq -j 0
$(FOR_DRAWING): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "figrepro needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(PIP) -c requirements.lock hatchling editables
	$(PIP) -c requirements.lock --no-build-isolation -e .
	@$(COMPILE) -x '[/\\](tests|pandas|pyarrow|scipy)[/\\]' src "$(SITE)" || true
	@touch $@

$(INSTALLED): $(FOR_DRAWING)
	$(PIP) --no-deps -r requirements.lock
	@$(COMPILE) -x '[/\\]tests[/\\]' "$(SITE)" || true
	@touch $@
