"""Whole exchanges of the joint model: a context, a plan and a reply."""

import math
from collections import Counter
from itertools import groupby, islice
from random import Random

import torch
from peers import Peer, ctranslate2_peer, llama_cpp_peer, peer_files, transformers_peer
from timing import report, timed

from plan_lcs import Plan
from plan_lcs.corpora import read_rows
from plan_lcs.decoding import Generator
from plan_lcs.nn.precision import for_decoding
from plan_lcs.predictors import PlanAndRealizePredictor, load_system
from plan_lcs.rows import Row

CORPORA = ("psg", "antiscam")
CONTEXT_TOKENS = range(80, 113)
SINGLES, BATCH, TURNS, CONVERSATIONS = 8, 32, 8, 4
ONE_CANDIDATE = {"type": "guided", "attempts": 1}


def validation_rows() -> list[Row]:
    return [row for corpus in CORPORA for row in read_rows(f"{corpus}:validation") if row.get("reference")]


def contexts(system: PlanAndRealizePredictor, count: int) -> list[Row]:
    """Each of about 96 tokens, and from a dialogue of its own."""
    chat, found = system.pipeline.last_stage.reader.chat, {}
    for row in Random(0).sample(rows := validation_rows(), len(rows)):
        own = {"utterance": row["utterance"], "history": row["history"][-3:]}
        if len(chat.context(**own).tokens) in CONTEXT_TOKENS:
            found.setdefault(row["dialogue_id"], own)
    return list(found.values())[:count]


def forget(system: PlanAndRealizePredictor) -> None:
    vars(system.pipeline.last_stage.generator).pop("_reader", None)


def peers_task(system: PlanAndRealizePredictor, result: Row) -> tuple[list[int], int]:
    """The prompt that we read, and how many tokens we wrote. Peers are spared the planner, the grammar and checks."""
    reader = system.pipeline.last_stage.reader
    (plan,) = system.pipeline.symbolic.plan_fully([result["utterance"]], result["history"][-1:] or [None])
    written = reader.codec.plan_tokens(result["response_plan"]) + reader.codec.words(result["response"])
    return [*reader.plan_source(result, plan).tokens, reader.codec.start], len(written) + 2


def exchanges() -> None:
    default = load_system("joint", seed=0)
    single = load_system("joint", seed=0, decoder=ONE_CANDIDATE)
    *rows, warm_up = contexts(default, BATCH + 1)
    default.predict_json(warm_up)
    prompt, _ = peers_task(single, single.predict_json(warm_up))
    with llama_cpp_peer(folder := peer_files()) as llama_cpp:
        peers = {
            "transformers, fp32": transformers_peer(folder),
            "llama.cpp, Q8_0": llama_cpp,
            "CTranslate2, int8": ctranslate2_peer(folder),
        }
        for name, peer in peers.items():
            print(f"{name} starts: {single.pipeline.last_stage.reader.codec.decode(peer([prompt], 8, True)[0])!r}")
        _one_at_a_time(single, default, peers, rows[:SINGLES])


def _one_at_a_time(
    single: PlanAndRealizePredictor, default: PlanAndRealizePredictor, peers: dict[str, Peer], rows: list[Row]
) -> None:
    seconds: Counter[str] = Counter()
    read = written = 0
    for row in rows:
        forget(single)
        forget(default)
        taken, result = timed(single.predict_json, row)
        seconds["plan-lcs, one candidate"] += taken
        seconds["plan-lcs, default"] += timed(default.predict_json, row)[0]
        prompt, count = peers_task(single, result)
        read, written = read + len(prompt), written + count
        for name, peer in peers.items():
            seconds[name] += timed(peer, [prompt], count, False)[0]
    print(f"One at a time; on average {read / len(rows):.0f} tokens read and {written / len(rows):.0f} written")
    report(seconds, 60 * len(rows), "exchanges a minute")


def batches() -> None:
    """CTranslate2 drops the rows that are done, so it writes our mean number of tokens."""
    single, peer = load_system("joint", seed=0, decoder=ONE_CANDIDATE), ctranslate2_peer(peer_files())
    *rows, warm_up = contexts(single, BATCH + 1)
    peer([peers_task(single, single.predict_json(warm_up))[0]], 8, False)
    forget(single)
    taken, results = timed(single.predict_batch_json, rows)
    prompts, counts = zip(*(peers_task(single, result) for result in results), strict=True)
    seconds = {"plan-lcs, one candidate": taken}
    seconds["CTranslate2, int8"] = timed(peer, list(prompts), round(sum(counts) / len(counts)), False)[0]
    print(f"{len(rows)} together")
    report(seconds, 60 * len(rows), "exchanges a minute")


def conversation() -> None:
    """One side's true turns, answered by default decoding."""
    system, seconds = load_system("joint", seed=0), Counter()
    system.predict("Hello!")
    dialogues = (list(rows)[::2] for _, rows in groupby(validation_rows(), lambda row: row["dialogue_id"]))
    for rows in islice((rows for rows in dialogues if len(rows) >= TURNS), CONVERSATIONS):
        history: list[str] = []
        forget(system)
        for turn, row in enumerate(rows[:TURNS], 1):
            taken, result = timed(system.predict_json, {"utterance": row["utterance"], "history": history})
            seconds[f"turn {turn}"] += taken
            history = [*history, row["utterance"], result["response"]]
        for name, earlier in (
            (f"turn {TURNS}, read anew", history[:-2]),
            (f"turn {TURNS}'s words, as a first turn", []),
        ):
            forget(system)
            seconds[name] += timed(system.predict_json, {"utterance": history[-2], "history": earlier})[0]
    report(seconds, 60 * CONVERSATIONS, "turns a minute")


@torch.no_grad()
def precision() -> None:
    stage = load_system("joint").pipeline.last_stage
    rows = [row | {"history": row["history"][-3:]} for row in Random(0).sample(validation_rows(), 96)]
    pairs = [(stage.reader.reply_source(row, Plan(), None).tokens, row["reference"]) for row in rows]
    tokens = sum(len(stage.reader.codec.words(text)) + 1 for _, text in pairs)
    for name in ("auto", "fp32"):
        found = Generator(for_decoding(stage.model.network, name), stage.reader.codec).log_likelihoods(pairs)
        print(f"{name}: perplexity {math.exp(-sum(found) / tokens):.3f} on {tokens} tokens", flush=True)
