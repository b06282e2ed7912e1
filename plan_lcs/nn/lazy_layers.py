"""A frozen layer whose weights stay in their file until they are needed."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn


class StoredLinear(nn.Linear):
    """Decoding packs each layer as it reads it, so it never holds all of a base's weights in fp32."""

    def __init__(
        self, in_features: int, out_features: int, read: Callable[[], list[Tensor]], checksum: Callable[[], str]
    ) -> None:
        nn.Module.__init__(self)
        self.in_features, self.out_features = in_features, out_features
        self.register_parameter("bias", None)
        self._read = read
        #: Of the file, which spares reading the weights to tell them from others.
        self.checksum = checksum
        self._device = torch.device("cpu")
        self._held: Tensor | None = None

    @property
    def weight(self) -> Tensor:  # type: ignore[override]
        if self._held is None:
            with torch.inference_mode(False):
                self._held = torch.cat(self._read()).to(self._device).float()
        return self._held

    def parts(self) -> list[Tensor]:
        """The weights' rows, in blocks as they are stored. They are not kept."""
        return self._read() if self._held is None else [self._held]

    def _apply(self, fn: Callable[[Tensor], Tensor], *args: Any, **kwargs: Any) -> "StoredLinear":
        """This is how torch moves a module."""
        device = fn(torch.empty(0, device=self._device)).device
        if device != self._device:
            self._device, self._held = device, None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_held": None}


def copy_weight(linear: nn.Linear, into: Tensor) -> Tensor:
    """The layer's weights, written over the start of a flat tensor."""
    weight = into[: linear.out_features * linear.in_features].view(linear.out_features, linear.in_features)
    parts = linear.parts() if isinstance(linear, StoredLinear) else [linear.weight.detach()]
    for rows, part in zip(weight.split(list(map(len, parts))), parts, strict=True):
        rows.copy_(part)
    return weight
