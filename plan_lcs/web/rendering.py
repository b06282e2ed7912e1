"""All HTML is written here, by templates that escape whatever they are given."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from tempfile import TemporaryFile
from typing import IO, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from plan_lcs.analysis.findings import kind_of
from plan_lcs.analysis.summary import Summary
from plan_lcs.analysis.turns import AnalysedTurn
from plan_lcs.english.writing import description
from plan_lcs.plans import SUBJECTS, Plan
from plan_lcs.printable import printable
from plan_lcs.web.highlights import pieces
from plan_lcs.web.page_words import reason_for


def _folded(counted: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """As a tally tells phrases apart."""
    return sorted({(title, phrase.casefold()) for title, phrase in counted})


_TEMPLATES = Environment(
    loader=PackageLoader("plan_lcs.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    # What a macro has rendered is clean already.
    finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
)
_TEMPLATES.globals.update(kind_of=kind_of, pieces=pieces, folded=_folded)
_TEMPLATES.globals.update(reason_for=reason_for, no_frames=Plan(), subjects=SUBJECTS, description=description)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def write_analysis(
    file: IO[str], turns: Iterable[AnalysedTurn], summary: Summary, top: int, title: str | None = None
) -> None:
    """With a title, a whole document. Without, the part that the page shows. `summary` may be counting `turns`."""
    # The summary is shown first but known last, so the turns wait on disk.
    with TemporaryFile("w+", encoding="utf-8", newline="") as spool:
        spool.writelines(_TEMPLATES.get_template("turns.html").generate(turns=turns))
        values = {"summary": summary, "top": top, "turns_html": spool, "has_turns": spool.tell() > 0, "title": title}
        spool.seek(0)
        if title is None:
            file.writelines(_TEMPLATES.get_template("analysis.html").generate(values))
            return
        style, script = (_static(name) for name in ("base.css", "filters.js"))
        # The report lets this one script run, by its digest.
        digest = b64encode(sha256(script.encode()).digest()).decode()
        file.writelines(
            _TEMPLATES.get_template("report.html").generate(values, style=style, script=script, digest=digest)
        )


def _static(name: str) -> str:
    return files("plan_lcs.web").joinpath(f"static/{name}").read_text(encoding="utf-8")
