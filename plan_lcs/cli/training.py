"""Small commands around training: `role-data` and `export`."""

from pathlib import Path

import click


@click.command("role-data")
@click.option("--output", "-o", metavar="DIR", required=True, type=click.Path(file_okay=False, path_type=Path))
def role_data(output: Path) -> None:
    """Build the role labeller's training data from its public sources."""
    from plan_lcs.corpora.ewt import build_ewt_srl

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
