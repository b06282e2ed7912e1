"""What a system's archives were trained on and how they decode, read from their configs."""

import os
from pathlib import Path
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader
from allennlp.models import Model

from plan_lcs.archives import config_of
from plan_lcs.corpora.mixtures import weights_of
from plan_lcs.errors import PlanLcsError
from plan_lcs.safe_loading import class_named


def classes_of(archive: Path) -> dict[str, type]:
    """Its reader and its model. Empty for an archive that cannot be read, since loading it gives the better error."""
    try:
        config = config_of(archive)
        kinds = (("dataset_reader", DatasetReader), ("model", Model))
        return {key: class_named(kind, config[key]["type"])[0] for key, kind in kinds}
    except (LookupError, TypeError, AttributeError, ConfigurationError, PlanLcsError):
        return {}


def own_decoder_of(archive: Path) -> str | None:
    return getattr(classes_of(archive).get("dataset_reader"), "default_decoder", None)


def training_of(archive: Path) -> dict[str, Any]:
    """`data` names the sources, and the archive that training started from. `roles` is empty if it learned all."""
    config = config_of(archive)
    weights = weights_of(config.get("train_data_path", "data that its config does not name"))
    data = " + ".join(
        os.path.normpath(source) + f" × {weight:g}" * (weight != 1) for source, weight in sorted(weights.items())
    )
    role = config["dataset_reader"].get("role") or []
    return {
        "data": data,
        "roles": sorted([role] if isinstance(role, str) else role),
        "started_from": config["model"].get("pretrained_file"),
    }


def described(training: dict[str, Any]) -> str:
    """Two archives with the same description saw the same data. Each kind of model has its own bundled start."""
    start = training["started_from"]
    start = start and ("a bundled model" if start.startswith("bundled:") else "another archive")
    return (
        training["data"]
        + f", the replies of {' and '.join(training['roles'])}" * bool(training["roles"])
        + f", starting from {start}" * bool(start)
    )
