"""What a command does to each batch, in a form that can be sent to another process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from plan_lcs.errors import PlanLcsError
from plan_lcs.rows import failed

#: Gives one result for each item of a batch.
Serve = Callable[[list[Any]], list[Any]]


class Work:
    """Holds options only, since it is pickled. A result may depend on them and on its own item, and on no other."""

    def load(self) -> Serve:
        """Is called once in each process that serves."""
        raise NotImplementedError

    def failed(self, item: Any, error: PlanLcsError) -> Any:
        """The result for an item that could not be served."""
        return failed(item, error)

    def files(self) -> Sequence[str]:
        """The user's files and folders that `load` reads."""
        return ()

    def packages(self) -> Sequence[str]:
        """The user's modules that `load` imports."""
        return ()

    def reads_the_clock(self) -> bool:
        return False

    def may_keep(self, results: list[Any]) -> bool:
        """Whether a later run may use these in place of its own."""
        return not self.reads_the_clock()


@dataclass(frozen=True)
class Lost:
    """Stands for the result of an item that raised an exception, or ended its process."""

    cause: str


def serve_guarded(serve: Serve, batch: list[Any]) -> list[Any]:
    """An item that raises costs only itself. A fault of the set-up, such as a missing model, stops the run."""
    try:
        return serve(batch)
    except (PlanLcsError, OSError, ImportError):
        raise
    except Exception as error:
        if len(batch) == 1:
            return [Lost(f"this row raised {type(error).__name__}: {error}")]
    return [result for item in batch for result in serve_guarded(serve, [item])]
