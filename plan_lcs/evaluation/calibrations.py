"""Files of calibrations: each a system's decoder with its fitted biases, and the archives that it was fitted to."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from plan_lcs.errors import PlanLcsError
from plan_lcs.files import atomic_write, is_known_format

CALIBRATION_FORMAT = 1


@dataclass(frozen=True)
class Calibration:
    """`decoder` is a whole config. `archives` has the checksum of each job's archive."""

    system: str
    decoder: dict[str, Any]
    archives: dict[str, str]
    fitted_on: dict[str, Any]


def read_calibrations(path: Path) -> list[Calibration]:
    try:
        content = json.loads(path.read_bytes())
        if not is_known_format(content["format"], CALIBRATION_FORMAT):
            raise PlanLcsError(f"{path}: calibration format {content['format']} is unknown here. Upgrade plan-lcs.")
        calibrations = [Calibration(**entry) for entry in content["calibrations"]]
        if all(isinstance(each.decoder["type"], str) for each in calibrations):
            return calibrations
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError):
        pass
    raise PlanLcsError(f"{path}: not a file of calibrations. `plan-lcs calibrate` writes one.")


def write_calibrations(path: Path, calibrations: Sequence[Calibration]) -> None:
    with atomic_write(path) as file:
        json.dump({"format": CALIBRATION_FORMAT, "calibrations": list(map(asdict, calibrations))}, file, indent=1)
        file.write("\n")


def fitting(
    calibrations: Sequence[Calibration], system: str, decoder: str | None, archives: Mapping[str, str]
) -> Calibration | None:
    """The first that was fitted to these very archives, and with this decoder if one is named."""
    alike = (each for each in calibrations if (each.system, each.archives) == (system, archives))
    return next((each for each in alike if decoder in (None, each.decoder["type"])), None)
