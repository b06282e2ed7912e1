"""A report as one HTML file that needs nothing else."""

import base64
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from plan_lcs.evaluation.reports.tables import Table
from plan_lcs.files import atomic_write
from plan_lcs.printable import one_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Heading:
    text: str

    @property
    def anchor(self) -> str:
        return re.sub(r"\W+", "-", self.text.lower())

    def html(self) -> str:
        return f'<h2 id="{self.anchor}">{escape(self.text)}</h2>'


@dataclass(frozen=True)
class Contents:
    headings: Sequence[Heading]

    def html(self) -> str:
        items = "".join(f'<li><a href="#{each.anchor}">{escape(each.text)}</a></li>' for each in self.headings)
        return f'<nav aria-label="Contents"><ol>{items}</ol></nav>'


@dataclass(frozen=True)
class Text:
    text: str

    def html(self) -> str:
        return f"<p>{escape(one_line(self.text))}</p>"


@dataclass(frozen=True)
class Terms:
    meanings: Mapping[str, str]

    def html(self) -> str:
        items = ((escape(one_line(term)), escape(one_line(text))) for term, text in self.meanings.items())
        return "<dl>" + "".join(f"<dt>{term}</dt><dd>{text}</dd>" for term, text in items) + "</dl>"


@dataclass(frozen=True)
class Picture:
    """Its panels stand side by side as far as the page is wide."""

    panels: Sequence["Figure"]
    description: str

    def html(self) -> str:
        images = []
        for panel in self.panels:
            image = io.BytesIO()
            panel.savefig(image, format="svg", metadata={"Date": None})
            source = f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
            images.append(f'<img src="{source}" alt="Plot: {escape(one_line(panel.get_suptitle()))}">')
        return f"<figure><figcaption>{escape(self.description)}</figcaption>{''.join(images)}</figure>"


Part = Table | Heading | Contents | Text | Terms | Picture


def write_page(path: Path, title: str, parts: Iterable[Part]) -> None:
    template = Template((Path(__file__).parent / "templates" / "page.html").read_text(encoding="utf-8"))
    page = template.substitute(title=escape(title), body="\n".join(part.html() for part in parts))
    with atomic_write(path) as file:
        file.write(page)
