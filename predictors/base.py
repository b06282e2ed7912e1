"""What all the predictors share: a bad row gets `error`, and the others go on."""

import copy
import json
from typing import Any, TypeVar, cast

from allennlp.common import Params, Registrable
from allennlp.common.checks import ConfigurationError
from allennlp.data import Instance
from allennlp.data.fields import MetadataField
from allennlp.predictors import Predictor

from plan_lcs.errors import PlanLcsError
from plan_lcs.roles import RoleLabeller
from plan_lcs.rows import Row, failed
from plan_lcs.symbolic import SymbolicPlanner

T = TypeVar("T", bound=Registrable)


class _Window(dict[str, list[Row]]):
    """The results for an instance that holds several rows, as the joint reader's do."""


class RowPredictor(Predictor):
    def predict(self, utterance: str, **row: Any) -> Row:
        """The result for one utterance. Keywords are the row's other keys, such as `history`."""
        return self.predict_json({"utterance": utterance, **row})

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]:
        raise NotImplementedError

    def predict_json(self, inputs: Row) -> Row:
        return self.predict_batch_json([inputs])[0]

    def predict_instance(self, instance: Instance) -> Row:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Row]:
        held = [cast(MetadataField, each["rows" if "rows" in each.fields else "row"]).metadata for each in instances]
        rows = [row for each in held for row in (each if isinstance(each, list) else [each])]
        results = iter(self.predict_batch_json(rows))
        return [
            _Window(rows=[next(results) for _ in each]) if isinstance(each, list) else next(results) for each in held
        ]

    def dump_line(self, outputs: Row) -> str:
        return "".join(map(super().dump_line, outputs["rows"] if isinstance(outputs, _Window) else [outputs]))

    def load_line(self, line: str) -> Row:
        try:
            return json.loads(line.removeprefix("\ufeff"))
        except json.JSONDecodeError as error:
            return failed({"input": line.strip()}, PlanLcsError(f"not JSON: {error.msg} at character {error.pos + 1}"))


def build(kind: type[T], given: T | str | dict[str, Any] | None) -> T:
    """`--predictor-args` arrive as raw JSON, so an argument may be an object, a registered name or a config."""
    if not isinstance(given, str | dict | None):
        return given
    try:
        return kind.from_params(Params({"type": given} if isinstance(given, str) else copy.deepcopy(given or {})))
    except ConfigurationError as error:
        raise PlanLcsError(" ".join(str(error).split())) from error


def move_labeller(planner: SymbolicPlanner, cuda_device: int) -> None:
    planner.cuda_device = cuda_device
    labeller = getattr(planner, "labeller", None)
    if isinstance(labeller, RoleLabeller):
        labeller.cuda_device = cuda_device
