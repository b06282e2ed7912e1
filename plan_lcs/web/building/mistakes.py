"""What is wrong with a bot from the page, and where."""

from dataclasses import dataclass

from plan_lcs.errors import PlanLcsError
from plan_lcs.printable import printable
from plan_lcs.rows import Row

POLICY_EXAMPLE = "Type support or wary, or rules like these:\nversion: 1\nnever:\n  - words: [guarantee]"

Place = tuple[str | int, ...]


@dataclass(eq=False, repr=False)
class Mistake(PlanLcsError):
    """`path` leads to its field in the form, such as `("tasks", 0, "say")`, and `line` is in the file's text."""

    path: Place = ()
    line: int | None = None

    def to_json(self) -> Row:
        words = printable(f"{self.as_clause()}.")
        words = words[0].upper() + words[1:] + (f" {POLICY_EXAMPLE}" if self.path == ("policy",) else "")
        return {"words": words, "path": self.path, "line": self.line}
