"""Every workaround for a dependency's version, each with its reason."""

import functools
import pickle
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from types import SimpleNamespace
from typing import IO, Any
from unittest import mock

import numpy
import torch
from torch import Tensor

from plan_lcs.errors import PlanLcsError

_PART_OF_A_STATE = re.compile(
    r"collections\.OrderedDict|torch\._utils\._rebuild_(?:tensor|tensor_v2|parameter)|torch\.(?:[A-Za-z0-9]+Storage|Size)"
)
_NO_WEIGHTS = "its weights are damaged, or hold more than tensors, which plan-lcs does not load."


def scaled_attention(query: Tensor, key: Tensor, value: Tensor, visible: Tensor, dropout: float = 0.0) -> Tensor:
    """Scaled dot-product attention, which torch 1.12 lacks."""
    if hasattr(torch.nn.functional, "scaled_dot_product_attention"):
        return torch.nn.functional.scaled_dot_product_attention(query, key, value, visible, dropout)
    scores = query @ key.transpose(-1, -2) / query.size(-1) ** 0.5
    weights = scores.masked_fill(~visible, -torch.inf).softmax(-1)
    return torch.nn.functional.dropout(weights, dropout) @ value


@functools.cache
def cpu_has_bfloat16() -> bool:
    """Whether the CPU has bfloat16 instructions. Emulation is slower than fp32, and old torch cannot tell."""
    checks = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    return any(getattr(torch.cpu, check, bool)() for check in checks)


def has_bfloat16(device: torch.device) -> bool:
    """GPUs have it from Ampere on. `torch.cuda.is_bf16_supported` also counts emulation, and takes no device."""
    return torch.cuda.get_device_capability(device)[0] >= 8 if device.type == "cuda" else cpu_has_bfloat16()


def computing_in_bfloat16() -> bool:
    """Whether CPU autocast is on. The function that tells was renamed in torch 2.4."""
    if hasattr(torch, "get_autocast_dtype"):
        return torch.is_autocast_enabled("cpu")
    return torch.is_autocast_cpu_enabled()


def without_autocast(device: torch.device) -> AbstractContextManager[Any]:
    """Costs next to nothing where autocast is off anyway, as in decoding."""
    is_on = torch.is_autocast_enabled() if device.type == "cuda" else device.type == "cpu" and computing_in_bfloat16()
    return torch.autocast(device.type, enabled=False) if is_on else nullcontext()


def loading_checkpoints() -> AbstractContextManager[Any]:
    """AllenNLP's checkpoints hold numpy scalars, which `torch.load` refuses by default since torch 2.6."""
    if not hasattr(torch.serialization, "safe_globals"):
        return nullcontext()
    scalar = numpy.float64(0)
    return torch.serialization.safe_globals([scalar.__reduce__()[0], numpy.dtype, type(scalar.dtype)])  # type: ignore


class _TensorsAlone(pickle.Unpickler):
    """What `weights_only` is, which torch lacks before 1.13 and does not make safe before 2.6."""

    def find_class(self, module: str, name: str) -> Any:
        if not _PART_OF_A_STATE.fullmatch(f"{module}.{name}"):
            raise pickle.UnpicklingError(f"{module}.{name} is no tensor")
        return super().find_class(module, name)


def load_tensors(file: IO[bytes]) -> dict[str, Tensor]:
    """A model's saved state. Nothing else in the file is built, and so nothing in it runs."""
    options: dict[str, Any] = {"weights_only": True}
    if torch.__version__ < "2.6":
        reader = SimpleNamespace(__name__="pickle", Unpickler=_TensorsAlone)
        reader.load = lambda file, **given: _TensorsAlone(file, **given).load()
        options = {"pickle_module": reader}
    try:
        # torch would hand such a file to TorchScript.
        is_program = torch.serialization._is_zipfile(file) and _is_torchscript(file)
        state = None if is_program else torch.load(file, "cpu", **options)
    except Exception as error:  # a damaged pickle can raise anything
        raise PlanLcsError(_NO_WEIGHTS) from error
    if not (isinstance(state, dict) and all(isinstance(value, Tensor) for value in state.values())):
        raise PlanLcsError(_NO_WEIGHTS)
    return state


def _is_torchscript(file: IO[bytes]) -> bool:
    found = torch.serialization._is_torchscript_zip(torch._C.PyTorchFileReader(file))
    file.seek(0)
    return found


def after_loading(change: Callable[[Any, str], None]) -> None:
    """Call `change` with the archive that `allennlp evaluate` or `predict` has loaded, and with the user's overrides.

    By the time that a reader is built, those cannot be told from the archive's own config.
    """
    from allennlp.commands import evaluate, predict
    from allennlp.models.archival import load_archive

    @functools.wraps(load_archive)
    def load_and_change(*args: Any, **kwargs: Any) -> Any:
        archive = load_archive(*args, **kwargs)
        change(archive, str(kwargs.get("overrides")))
        return archive

    evaluate.load_archive = predict.load_archive = load_and_change


def after_training(show: Callable[[Any], None]) -> None:
    """Call `show` with a run's folder when `allennlp train` has written its archive.

    No callback runs that late, and in a distributed run none runs in the process that does so.
    """
    from allennlp.commands import train

    archive_model = train.archive_model

    @functools.wraps(archive_model)
    def archive_and_show(serialization_dir: Any, *args: Any, **kwargs: Any) -> str:
        archive = archive_model(serialization_dir, *args, **kwargs)
        show(serialization_dir)
        return archive

    train.archive_model = archive_and_show


@contextmanager
def loading_stock_srl() -> Iterator[None]:
    """Opens an SRL archive that was made on either stack."""
    from allennlp.common import cached_transformers
    from allennlp_models.structured_prediction.models.srl_bert import SrlBert

    get_tokenizer, load_state_dict = cached_transformers.get_tokenizer, SrlBert.load_state_dict

    def plain_tokenizer(model_name: str, add_special_tokens: bool = False, **kwargs: Any) -> Any:
        """AllenNLP passes `add_special_tokens=False`, which transformers 4.44 and later reject."""
        return get_tokenizer(model_name, **kwargs)

    def load(model: Any, state: dict[str, Tensor], *args: Any, **kwargs: Any) -> Any:
        return load_state_dict(model, accept_position_ids(model, state), *args, **kwargs)

    with (
        mock.patch.object(cached_transformers, "get_tokenizer", plain_tokenizer),
        mock.patch.object(SrlBert, "load_state_dict", load),
    ):
        yield


def transformers_reads_safetensors() -> bool:
    """AllenNLP's own pin, 4.20, does not."""
    from transformers import utils

    return hasattr(utils, "SAFE_WEIGHTS_NAME")


def accept_position_ids(model: torch.nn.Module, state: dict[str, Tensor]) -> dict[str, Tensor]:
    """BERT's `position_ids` are saved by transformers before 4.31 and unknown to later ones. They are no weights."""
    ours = {key: value for key, value in model.state_dict().items() if key.endswith(".position_ids")}
    for key in [key for key in state if key.endswith(".position_ids")]:
        del state[key]
    state.update(ours)
    return state
