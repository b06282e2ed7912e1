PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: install demo test test-stock lint bench reproduce

install: $(VENV)/.installed

# The checkout's own .allennlp_plugins registers the plugin, so nothing outside it is changed.
$(VENV)/.installed: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/plan-lcs setup --no-plugin
	touch $@

# AllenNLP's dependencies warn of changes in torch, which a user can do nothing about.
demo: install
	$(BIN)/python -W ignore::FutureWarning examples/conversation.py

# The models of the tests are too small to gain from threads, so each core runs files of its own.
test: install
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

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

# From the corpora to a report. Finished steps are skipped, and an interrupted one goes on.
SETTING ?= compact
RUNS ?= runs/$(SETTING)
CORPUS ?= paper
DEVICE ?= cpu
CALIBRATE_FLAGS ?= --limit 1400
EVALUATE_FLAGS ?=
ifeq ($(SETTING),compact)
# As the bundled models were trained.
CONFIGS := training_configs/compact
EPOCHS ?= 4
BATCH_SIZE ?= 32
else ifeq ($(SETTING),laptop)
# The same models on a third of the pairs, seen once.
CONFIGS := training_configs/compact
EPOCHS ?= 1
BATCH_SIZE ?= 8
PLANNER_PAIRS ?= 8000
REALIZER_PAIRS ?= 7200
HISTORY_TOKENS ?= 24
else ifeq ($(SETTING),paper)
CONFIGS := training_configs
EPOCHS ?= 10
BATCH_SIZE ?= 64
GENERAL_SHARE ?= 0
else
$(error SETTING is compact, laptop or paper, not $(SETTING))
endif
# null takes every pair.
PLANNER_PAIRS ?= null
REALIZER_PAIRS ?= null
GENERAL_SHARE ?= 0.11
HISTORY_TOKENS ?= 64
SIZES = "trainer.num_epochs": $(EPOCHS), "data_loader.batch_sampler.batch_size": $(BATCH_SIZE), "dataset_reader.max_history_tokens": $(HISTORY_TOKENS)
MODELS := psa_planner ctx_planner psa_realizer no_plan_realizer

reproduce: $(RUNS)/report/report.html

$(RUNS)/annotated/test.jsonl: | $(VENV)/.installed
	$(BIN)/plan-lcs annotate $(CORPUS) -o $(@D) --device $(DEVICE)

$(RUNS)/%_planner/done: BUDGET = "dataset_reader.max_instances": $(PLANNER_PAIRS)
$(RUNS)/no_plan_realizer/done: BUDGET = "dataset_reader.max_instances": $(REALIZER_PAIRS)
$(RUNS)/psa_realizer/done: BUDGET = "dataset_reader.max_instances": $(REALIZER_PAIRS), "dataset_reader.general_share": $(GENERAL_SHARE)

# AllenNLP also writes model.tar.gz when it is interrupted, so that file does not show that a run is finished.
$(RUNS)/%/done: | $(RUNS)/annotated/test.jsonl
	$(BIN)/allennlp train $(CONFIGS)/$*.jsonnet -s $(@D) $(if $(wildcard $(@D)/training_state_*),--recover,--force) \
		-o '{"train_data_path": "$(CORPUS):train", "validation_data_path": "$(CORPUS):validation", $(SIZES), $(BUDGET)}'
	touch $@

SYSTEM_FLAGS = --data $(RUNS)/annotated --device $(DEVICE) \
	--planner $(RUNS)/psa_planner/model.tar.gz --ctx-planner $(RUNS)/ctx_planner/model.tar.gz \
	--realizer $(RUNS)/psa_realizer/model.tar.gz --no-plan-realizer $(RUNS)/no_plan_realizer/model.tar.gz

$(RUNS)/calibration.json: $(MODELS:%=$(RUNS)/%/done)
	$(BIN)/plan-lcs calibrate -o $@ $(SYSTEM_FLAGS) $(CALIBRATE_FLAGS)

$(RUNS)/report/report.html: $(RUNS)/calibration.json
	$(BIN)/plan-lcs evaluate -o $(@D) --calibration $< $(SYSTEM_FLAGS) $(EVALUATE_FLAGS)
