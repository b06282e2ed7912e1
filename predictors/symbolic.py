"""The symbolic planner as a Predictor."""

from typing import Any

from allennlp.data import DatasetReader
from allennlp.models import Model
from allennlp.predictors import Predictor

from plan_lcs.decoding.jobs import plan_rows
from plan_lcs.predictors.base import RowPredictor, build, move_labeller
from plan_lcs.readers import DialogueReader
from plan_lcs.roles.archive import ModelRoleLabeller
from plan_lcs.rows import MAX_MESSAGE_CHARACTERS, Row
from plan_lcs.symbolic import LcsPlanner, SymbolicPlanner


@Predictor.register("symbolic_planner")
class SymbolicPlannerPredictor(RowPredictor):
    """Adds `utterance_plan` and `frames`.

    The archive of a role labeller gives the roles. That of a planner or realizer gives its reader's symbolic planner.

    # Parameters

    symbolic_planner : another one: an object, a registered name or a config.
    explain : also give each frame's `rule`, `verb_class` and `role`.
    """

    def __init__(
        self,
        model: Model | None = None,
        dataset_reader: DatasetReader | None = None,
        frozen: bool = True,
        symbolic_planner: SymbolicPlanner | str | dict[str, Any] | None = None,
        explain: bool = False,
    ) -> None:
        self.cuda_device = -1
        if model is not None and dataset_reader is not None:
            super().__init__(model, dataset_reader, frozen)
            if isinstance(dataset_reader, DialogueReader):
                symbolic_planner = symbolic_planner or dataset_reader.symbolic_planner
            else:
                symbolic_planner = symbolic_planner or LcsPlanner(labeller=ModelRoleLabeller(model, dataset_reader))
        self.symbolic_planner = build(SymbolicPlanner, symbolic_planner)
        move_labeller(self.symbolic_planner, self.cuda_device)
        self.explain = explain

    @classmethod
    def pretrained(cls, cuda_device: int = -1, **options: Any) -> "SymbolicPlannerPredictor":
        """With the bundled role labeller. `options` are the constructor's."""
        predictor = cls(**options)
        move_labeller(predictor.symbolic_planner, cuda_device)
        return predictor

    def predict_batch_json(self, inputs: list[Row]) -> list[Row]:
        return plan_rows(inputs, self.symbolic_planner, self.explain, MAX_MESSAGE_CHARACTERS)
