"""Opens a network's graph from the cache, where it is written when first needed."""

import functools
import hashlib
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

from plan_lcs.nn.lazy_layers import StoredLinear
from plan_lcs.nn.weight_cache import kept, written

if TYPE_CHECKING:
    from plan_lcs.nn.int8.graph import Graph

#: Adds a network's operations to a graph, and names its outputs.
Writer = Callable[["Graph"], Mapping[str, str]]


def key_of(module: nn.Module, settings: object) -> str:
    """Differs for any other weights, or `settings` that shape the graph."""
    digest = hashlib.sha256(repr(settings).encode())
    bases = dict.fromkeys(part.checksum for part in module.modules() if isinstance(part, StoredLinear))
    for checksum in bases:
        digest.update(checksum().encode())
    # Where layers are stored, the module's own parameters are the base's embeddings, which are slow to read.
    for owner in module.children() if bases else [module]:
        for parameter in owner.parameters():
            digest.update(repr(tuple(parameter.shape)).encode())
            digest.update(parameter.detach().contiguous().numpy().data)
    return digest.hexdigest()[:32]


def session_for(key: str, write: Writer) -> Any:
    return kept(key, lambda path: _write(path, write), _opened)


@torch.no_grad()
def _write(path: Path, write: Writer) -> None:
    from plan_lcs.nn.int8.graph import Graph  # onnx is slow to import, and only this needs it

    with written(path.with_suffix(".onnx")) as file, written(path) as weights:
        graph = Graph(weights, path.name)
        file.write(graph.serialized(write(graph)))


def _opened(path: Path) -> Any:
    runtime = _runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Fusing operations could undo what keeps a row apart from its batch.
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it would be kept for each shape of input
    options.add_session_config_entry("session.force_spinning_stop", "1")  # torch needs the cores between runs
    options.log_severity_level = 4
    return runtime.InferenceSession(
        str(path.with_suffix(".onnx")), options, ["CPUExecutionProvider"], enable_fallback=0
    )


@functools.cache
def _runtime() -> Any:
    """Left to itself, ONNX Runtime reports on its use to Microsoft."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
