"""AllenNLP's trainer, with the choices that Jsonnet cannot make because it cannot see the device."""

import functools
import logging
import random
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch
from allennlp.common.util import int_to_device
from allennlp.training import GradientDescentTrainer, Trainer

from plan_lcs import compat
from plan_lcs.devices import naming_lack_of_memory, why_unusable
from plan_lcs.errors import PlanLcsError
from plan_lcs.models.checkpoints import discard_torn_checkpoints
from plan_lcs.models.divergence import REMEDY, DivergenceWatch
from plan_lcs.models.stability import StabilityLog
from plan_lcs.models.summary import Summary

logger = logging.getLogger(__name__)

_ON_CPU = "set trainer.cuda_device to -1 for the CPU"


@Trainer.register("plan_lcs", constructor="from_partial_objects")
class MixedPrecisionTrainer(GradientDescentTrainer):
    """Takes the parameters of `gradient_descent`, but `use_amp` means "where the device gains by it".

    That is bfloat16 on a GPU or CPU with instructions for it, float16 on other GPUs, and fp32 on other CPUs. A
    recovered run sees the same batches and dropout as one that was never stopped. The default callbacks also log the
    gradient's norm and the largest attention score, warn of a loss that blows up, and write a summary. With no
    `cuda_device`, it takes the first GPU if torch can use that.
    """

    _serialization_dir: str

    def __init__(self, *args: Any, use_amp: bool = False, enable_default_callbacks: bool = True, **kwargs: Any) -> None:
        device = int_to_device(kwargs["cuda_device"])
        self._use_bfloat16 = use_amp and compat.has_bfloat16(device)
        # AllenNLP's own `use_amp` is float16 with a loss scaler, which bfloat16's range makes needless.
        use_float16 = use_amp and device.type == "cuda" and not self._use_bfloat16
        kwargs |= {"use_amp": use_float16, "enable_default_callbacks": enable_default_callbacks}
        super().__init__(*args, **kwargs)
        self._shuffle_seed = random.getrandbits(32)
        self._dropout_seed = torch.initial_seed()
        self._seeded_step: int | None = None
        self._batches_in_step = 0
        self._stability: StabilityLog | None = None
        if enable_default_callbacks and self._serialization_dir:
            # Last, since a checkpoint pairs callbacks with their states by position, and older ones lack these.
            watch = DivergenceWatch(self._serialization_dir)
            self._stability = StabilityLog(self._serialization_dir)
            self._callbacks += [watch, Summary(self._serialization_dir, watch), self._stability]

    @classmethod
    # AllenNLP reads a config's keys from the signature, and would take those of `__init__` for `**kwargs`.
    @functools.wraps(vars(GradientDescentTrainer)["from_partial_objects"].__func__)
    def from_partial_objects(cls, *args: Any, cuda_device: Any = None, **kwargs: Any) -> Trainer:
        kwargs["cuda_device"] = _usable(cuda_device)
        with naming_lack_of_memory("while the model was loaded", f"Free some of it, or {_ON_CPU}."):
            return super().from_partial_objects(*args, **kwargs)

    def train(self) -> dict[str, Any]:
        sampler = getattr(self.data_loader, "batch_sampler", None)
        size = getattr(sampler or self.data_loader, "batch_size", None)
        key = "data_loader.batch_sampler.batch_size" if sampler else "data_loader.batch_size"
        way_out = f"Lower {key}, and raise trainer.num_gradient_accumulation_steps to make up for it."
        with naming_lack_of_memory(f"at a batch size of {size}" if size else "on a batch", way_out):
            return super().train()

    def batch_outputs(self, batch: dict[str, Any], for_training: bool) -> dict[str, torch.Tensor]:
        if for_training:
            self._seed_step()
            self._batches_in_step += 1
        log = self._stability if for_training else None
        with (
            # A disabled autocast would also switch off AllenNLP's float16, which encloses this call.
            torch.autocast(self.cuda_device.type, torch.bfloat16) if self._use_bfloat16 else nullcontext(),
            log.watching(self._batches_in_epoch_completed) if log else nullcontext(),
        ):
            return super().batch_outputs(batch, for_training)

    def rescale_gradients(self) -> float | None:
        """With a loss scaler, AllenNLP sums the gradients of a step's batches. Without one it averages them."""
        batches, self._batches_in_step = self._batches_in_step, 0
        if self._scaler is not None and batches > 1:
            for parameter in self.model.parameters():
                if parameter.grad is not None:
                    parameter.grad.div_(batches)
        return super().rescale_gradients()

    def _seed_step(self) -> None:
        """A checkpoint holds no random state, and only the first rank writes one. So each step has its own seed."""
        if self._seeded_step != (step := self._total_batches_completed):
            self._seeded_step = step
            torch.manual_seed(random.Random(f"{self._dropout_seed} {self._rank} {step}").getrandbits(63))

    def _try_train(self) -> tuple[dict[str, Any], int]:
        try:
            return super()._try_train()
        except ValueError as error:
            if "nan loss" not in str(error):  # AllenNLP's words
                raise
            epoch = self._epochs_completed + 1
            raise PlanLcsError(f"The loss blew up past any number in epoch {epoch}. {REMEDY}") from error

    def _train_epoch(self, epoch: int) -> dict[str, float]:
        # Recovery skips the finished epochs' validation, which draws from the same stream as the shuffle.
        random.seed(self._shuffle_seed + epoch)
        metrics = super()._train_epoch(epoch)
        # It also runs through the epochs before a checkpoint, to which the restored figures do not belong.
        if self._stability and epoch >= self._start_after_epochs_completed:
            metrics |= self._stability.epoch_metrics()
        return metrics

    def _maybe_restore_checkpoint(self) -> None:
        if self._checkpointer is None or not self._serialization_dir:
            return
        discard_torn_checkpoints(Path(self._serialization_dir))
        with compat.loading_checkpoints():
            super()._maybe_restore_checkpoint()
        after_an_epoch = self._start_after_epochs_completed and not self._start_after_batches_in_epoch_completed
        if after_an_epoch and self._metric_tracker.is_best_so_far() and self._moving_average is None:
            self._restore_best(Path(self._serialization_dir, "best.th"))

    def _restore_best(self, best: Path) -> None:
        """AllenNLP writes it after the epoch's checkpoint, so a run can be stopped between the two."""
        if self._ddp_wrapped_model is not None and self._ddp_wrapped_model.is_sharded:
            return
        self._best_model_filename = str(best)
        if self._primary:
            best.unlink(missing_ok=True)  # it may be a link to the checkpoint
            self._save_model_state(str(best))


def _usable(device: int | torch.device | None) -> int | torch.device:
    if device is None:
        if not torch.cuda.device_count():
            return -1
        if why := why_unusable(0):
            logger.warning("Training on the CPU, since %s. Install a torch that fits the GPU and its driver.", why)
        return -1 if why else 0
    named = int_to_device(device)
    if named.type == "cuda" and (why := why_unusable(named.index or 0)):
        raise PlanLcsError(f"trainer.cuda_device: {why}. Name another, or {_ON_CPU}.")
    return device
