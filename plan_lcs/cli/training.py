"""Small commands around training: `role-data`, `export`, `configs` and `where`."""

from importlib import resources
from pathlib import Path

import click

from plan_lcs.cli.options import FOLDER
from plan_lcs.errors import PlanLcsError
from plan_lcs.files import atomic_write
from plan_lcs.pretrained import ARCHIVES, bundled


@click.command("role-data")
@click.option("--output", "-o", metavar="DIR", required=True, type=FOLDER)
def role_data(output: Path) -> None:
    """Build the role labeller's training data from its public sources."""
    from plan_lcs.corpora.named.ewt import build_ewt_srl

    build_ewt_srl(output)
    click.echo(f"Wrote train, dev and test to {output}.")


@click.command()
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--output", "-o", metavar="FILE", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export(archive: Path, output: Path) -> None:
    """Copy a trained archive in half precision, for sharing."""
    from plan_lcs.archives import export_archive

    export_archive(archive, output)
    click.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).")


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=FOLDER)
@click.option("--output", "-o", metavar="DIR", type=FOLDER, help="The same as DIR.")
def configs(folder: Path | None, output: Path | None) -> None:
    """Copy the training configs out for editing, by default to ./training_configs."""
    target = output or folder or Path("training_configs")
    source = Path(str(resources.files("plan_lcs.training_configs")))
    files = sorted([*source.rglob("*sonnet"), *source.rglob("*.jsonl")])
    copies = {target / path.relative_to(source): path.read_bytes() for path in files}
    for path, content in copies.items():
        if path.exists() and path.read_bytes() != content:
            raise PlanLcsError(f"{path} is already there, and differs. Name another folder.")
    for path, content in copies.items():
        with atomic_write(path, "wb") as file:
            file.write(content)
    click.echo(f"Wrote {len(copies)} files to {target}.")


@click.command()
@click.argument("name", type=click.Choice(ARCHIVES))
def where(name: str) -> None:
    """Print the path of a bundled archive, as for `allennlp predict`."""
    click.echo(bundled(name))
