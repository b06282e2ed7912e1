"""Work with no model, whose rows can harm the process that serves them."""

import logging
import os
import signal
from dataclasses import dataclass
from pathlib import Path

from plan_lcs import PlanLcsError
from plan_lcs.cluster.work import Work


@dataclass
class Toy(Work):
    log: str
    needed: tuple = ()
    on_load: str = ""

    def files(self):
        return self.needed

    def load(self):
        self._note(f"load {os.getpid()}")
        logging.getLogger("plan_lcs.toy").warning("I have loaded.")
        self._do(self.on_load)
        return lambda rows: [row | {"square": self._square(row)} for row in rows]

    def noted(self, kind):
        lines = Path(self.log).read_text().splitlines() if Path(self.log).exists() else []
        return [int(line.split()[1]) for line in lines if line.startswith(kind)]

    def _square(self, row):
        self._note(f"row {row['n']}")
        self._do(row.get("do", ""))
        return row["n"] ** 2

    def _do(self, harm):
        if harm.endswith("once"):
            if self.noted("harm"):
                return
            self._note("harm 1")
        if harm.startswith("kill the worker"):
            os.kill(os.getppid(), signal.SIGKILL)
        if harm.startswith(("die", "kill")):
            os.kill(os.getpid(), signal.SIGKILL)
        if harm == "raise":
            raise KeyError("oops")
        if harm == "refuse":
            raise PlanLcsError("no such model.")
        if harm == "print":
            os.write(1, b"noise\n")

    def _note(self, line):
        with open(self.log, "a") as file:
            print(line, file=file)
