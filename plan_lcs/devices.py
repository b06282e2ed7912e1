"""Whether a GPU works, and what to say when its memory runs out."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from plan_lcs.errors import PlanLcsError


def why_unusable(gpu: int) -> str | None:
    """torch also counts a GPU whose driver is too old, or for which it has no kernels. Only using it tells."""
    if gpu >= torch.cuda.device_count():
        return f"there is no GPU {gpu} here"
    try:
        ones = torch.ones(2, 2, device=torch.device("cuda", gpu))
        (ones @ ones).sum().item()
    except (RuntimeError, AssertionError) as error:
        cause = str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".")
        return f"torch {torch.__version__} cannot use GPU {gpu} ({cause})"
    return None


@contextmanager
def naming_lack_of_memory(doing: str, way_out: str) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # Only some of these have a class of their own, and on torch 1.12 none has.
        if not any(sign in str(error) for sign in ("out of memory", "CUBLAS_STATUS_ALLOC_FAILED")):
            raise
        raise PlanLcsError(f"The GPU ran out of memory {doing}.", way_out=way_out) from error
