"""Writes a study's folder: the key, and a blinded form for each rater."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from plan_lcs.errors import PlanLcsError
from plan_lcs.evaluation.studies.designs import LETTERS
from plan_lcs.evaluation.studies.key import ANSWER_COLUMNS, KEY_FILE, TIME_COLUMN, Study, Task, write_key
from plan_lcs.files import atomic_write

_TEMPLATES = Environment(
    loader=PackageLoader("plan_lcs.evaluation.studies"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_study(study: Study, folder: Path) -> None:
    # Not only the key is looked for, since it may have been moved out of the raters' reach.
    if folder.exists() and any(folder.iterdir()):
        raise PlanLcsError(f"{folder}: not empty, and a study is never overwritten. Name a new folder with -o.")
    (folder / "answers").mkdir(parents=True)
    write_key(study, folder / KEY_FILE)
    for rater, tasks in study.forms.items():
        page = _TEMPLATES.get_template("form.html").render(
            format=study.format,
            study=study.id,
            rater=rater,
            design=study.design,
            columns=(*ANSWER_COLUMNS, TIME_COLUMN),
            tasks={name: _blinded(study, task) for name, task in tasks.items()},
        )
        with atomic_write(folder / "forms" / f"{rater}.html") as file:
            file.write(page)


def _blinded(study: Study, task: Task) -> dict[str, object]:
    """All that the template gets of a task, so that it has no name to leak."""
    item = study.items[task.item]
    return {
        "history": item.history,
        "utterance": item.utterance,
        "utterance_plan": item.utterance_plan if study.design.noun == "plan" else None,
        "outputs": {letter: item.outputs[system] for letter, system in zip(LETTERS, task.shown, strict=False)},
    }
