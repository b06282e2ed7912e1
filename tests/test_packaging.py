"""An editable install finds every file, and a wheel only those that setup.cfg names."""

import subprocess
from configparser import ConfigParser
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ("plan_lcs", "predictors", "training_configs")


def test_a_wheel_holds_every_file_of_the_package():
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    shipped = set()
    for package in config["options"]["packages"].split():
        parts = package.split(".")
        folder = ROOT.joinpath(*(parts[1:] if parts[1:2] and parts[1] in FOLDERS else parts))
        assert folder.is_dir()
        patterns = config["options.package_data"].get(package, "").replace(",", " ").split()
        shipped |= {path.relative_to(ROOT).as_posix() for each in ["*.py", *patterns] for path in folder.glob(each)}
    tracked = subprocess.check_output(["git", "ls-files", *FOLDERS], cwd=ROOT, text=True).splitlines()
    assert set(tracked) - shipped == set()
