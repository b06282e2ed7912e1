"""Whole commands: start-up, peak memory, and growth with the input."""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from unittest import mock

from timing import race

ROOT = Path(__file__).parent.parent
PLAN_LCS = [sys.executable, "-m", "plan_lcs"]
UTTERANCE = "Would you like to donate to Save the Children?"
# A child starts with its parent's peak memory, so commands are started by a small process in between.
METER = """import resource, subprocess, sys
done = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
assert done.returncode == int(sys.argv[1]), done
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))"""


def run(*command: object, status: int = 0) -> str:
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", METER, str(status), *map(str, command)], cwd=ROOT)
    return f"{time.perf_counter() - start:.1f} s, {int(peak) / 1e9:.2f} GB"


def write_turns(folder: str, count: int) -> Path:
    from plan_lcs.corpora import read_rows

    path = Path(folder, f"{count}.jsonl")
    path.write_text("".join(json.dumps(row) + "\n" for row in islice(read_rows("psg:train"), count)))
    return path


def start_up() -> None:
    commands = {
        "import torch, spacy, allennlp.models": [sys.executable, "-c", "import torch, spacy, allennlp.models"],
        "plan-lcs respond": [*PLAN_LCS, "respond", "--seed", 0, UTTERANCE],
        "plan-lcs --help": [*PLAN_LCS, "--help"],
    }
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, PLAN_LCS_CACHE=empty):
        print("respond, with an empty cache:", run(*commands["plan-lcs respond"]), flush=True)
        seconds = race({name: lambda command=command: run(*command) for name, command in commands.items()})
    for name, taken in seconds.items():
        print(f"{name:<44}{taken:8.2f} s  {taken / next(iter(seconds.values())):5.2f}x", flush=True)


def memory() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("respond, one turn:", run(*PLAN_LCS, "respond", "--seed", 0, UTTERANCE), flush=True)
        print("respond, 32 turns:", run(*PLAN_LCS, "respond", "--seed", 0, "-i", write_turns(folder, 32)), flush=True)


def scaling() -> None:
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "plan": (300, ["plan", "--json", "-i"]),
            "annotate": (300, ["annotate", "--no-cache", "-o", Path(folder, "out")]),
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
    texts = {f"{count} turns as one": " ".join(turns[:count]) for count in (2, 20, 200)}
    texts["20,000 characters of turns"] = " ".join(turns)[:20_000]
    texts["20,000 characters of verbs joined by and"] = " and ".join(["send", "call", "pay", "open"] * 600)[:20_000]
    for name, seconds in race({name: lambda text=text: planner(text) for name, text in texts.items()}).items():
        print(f"{name:<44}{len(texts[name]):6} characters {seconds:6.2f} s", flush=True)
