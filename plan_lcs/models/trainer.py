"""AllenNLP's trainer, with the choices that Jsonnet cannot make because it cannot see the device."""

import random
from typing import Any

import torch
from allennlp.training import GradientDescentTrainer, Trainer

from plan_lcs import compat


@Trainer.register("plan_lcs", constructor="from_partial_objects")
class MixedPrecisionTrainer(GradientDescentTrainer):
    """Takes the parameters of `gradient_descent`, but `use_amp` means "where the device gains by it".

    That is float16 on CUDA, bfloat16 on a CPU with instructions for it, and fp32 on other CPUs. A recovered run
    sees the same batches as one that was never stopped.
    """

    def __init__(self, *args: Any, use_amp: bool = False, **kwargs: Any) -> None:
        on_cpu = kwargs["cuda_device"] in (-1, torch.device("cpu"))
        kwargs["use_amp"] = use_amp and not on_cpu
        super().__init__(*args, **kwargs)
        self._use_bfloat16 = use_amp and on_cpu and compat.cpu_has_bfloat16()
        self._shuffle_seed = random.getrandbits(32)

    def batch_outputs(self, batch: dict[str, Any], for_training: bool) -> dict[str, torch.Tensor]:
        with torch.autocast("cpu", dtype=torch.bfloat16, enabled=self._use_bfloat16):
            return super().batch_outputs(batch, for_training)

    def _train_epoch(self, epoch: int) -> dict[str, float]:
        # Recovery skips the finished epochs' validation, which draws from the same stream as the shuffle.
        random.seed(self._shuffle_seed + epoch)
        return super()._train_epoch(epoch)

    def _maybe_restore_checkpoint(self) -> None:
        with compat.loading_checkpoints():
            super()._maybe_restore_checkpoint()
