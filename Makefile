PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: install demo test test-stock lint bench

install: $(VENV)/.installed

# The checkout's own .allennlp_plugins registers the plugin, so nothing outside it is changed.
$(VENV)/.installed: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/plan-lcs setup --no-plugin
	touch $@

demo: install
	$(BIN)/plan-lcs respond --seed 1 --input examples/utterances.jsonl

test: install
	$(BIN)/python -m pytest

# Python 3.10 gets AllenNLP's own pins: torch 1.12, transformers 4.20 and spaCy 3.3.
STOCK_PYTHON ?= python3.10
test-stock:
	$(MAKE) test PYTHON=$(STOCK_PYTHON) VENV=.venv-stock

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy plan_lcs predictors

bench: install
	$(BIN)/python -m pip install --quiet --editable '.[dev,bench]'
	$(BIN)/python benchmarks/speed.py
