"""Whole commands: start-up, peak memory, and growth with the input."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from timing import race

ROOT = Path(__file__).parent.parent
PLAN_LCS = [sys.executable, "-m", "plan_lcs"]
# A child starts with its parent's peak memory, so commands are started by a small process in between.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


def run(*command: object) -> str:
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", METER, *map(str, command)], cwd=ROOT)
    return f"{time.perf_counter() - start:.1f} s, {int(peak) / 1e9:.2f} GB"


def write_turns(folder: str, count: int) -> Path:
    from plan_lcs.corpora import read_rows

    path = Path(folder, f"{count}.jsonl")
    path.write_text("".join(json.dumps(row) + "\n" for row in islice(read_rows("psg:train"), count)))
    return path


def start_up() -> None:
    commands = {
        "import torch, spacy, allennlp.models": [sys.executable, "-c", "import torch, spacy, allennlp.models"],
        "plan-lcs respond": [*PLAN_LCS, "respond", "--seed", 0, "Would you like to donate to Save the Children?"],
        "plan-lcs --help": [*PLAN_LCS, "--help"],
    }
    seconds = race({name: lambda command=command: run(*command) for name, command in commands.items()})
    for name, taken in seconds.items():
        print(f"{name:<44}{taken:8.2f} s  {taken / next(iter(seconds.values())):5.2f}x", flush=True)


def memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("respond, 32 turns:", run(*PLAN_LCS, "respond", "--seed", 0, "-i", write_turns(folder, 32)), flush=True)
        overrides = json.dumps({"dataset_reader.max_instances": 96, "trainer.num_epochs": 1})
        train = [sys.executable, "-m", "allennlp", "train", "training_configs/compact/psa_realizer.jsonnet"]
        print("compact training, 96 pairs:", run(*train, "-s", os.path.join(folder, "run"), "-o", overrides))


def scaling() -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "plan": (300, ["plan", "--json", "-i"]),
            "annotate": (300, ["annotate", "--no-cache", "-o", Path(folder, "out")]),
            "respond": (20, ["respond", "--seed", 0, "--decoder", "nucleus", "--batch-size", 20, "-i"]),
        }
        for name, (turns, arguments) in commands.items():
            for count in (turns, 10 * turns):
                print(f"{name}, {count} turns:", run(*PLAN_LCS, *arguments, write_turns(folder, count)), flush=True)


def length() -> None:
    """Planning is timed inside this process, since start-up would hide its growth."""
    from plan_lcs.corpora import read_rows
    from plan_lcs.symbolic import LcsPlanner

    turns = [row["utterance"] for row in islice(read_rows("psg:train"), 2000)]
    planner = LcsPlanner()
    planner.plan_batch(turns[:8])  # loads the models
    with tempfile.TemporaryDirectory() as folder:
        for joined in (1, 10, 100):
            texts = [" ".join(turns[start : start + joined]) for start in range(0, 20 * joined, joined)]
            (seconds,) = race({"plan": lambda texts=texts: planner.plan_batch(texts)}).values()
            path = Path(folder, "texts.jsonl")
            path.write_text("".join(json.dumps({"utterance": text}) + "\n" for text in texts))
            whole = run(*PLAN_LCS, "respond", "--seed", 0, "--decoder", "nucleus", "-i", path)
            print(f"20 utterances of {sum(map(len, texts)) // 20} characters: planned in {seconds:.2f} s;", end=" ")
            print("respond", whole, flush=True)
