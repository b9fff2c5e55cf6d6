"""These tests run on the installed package; scripts/check_python.sh builds and installs it."""

import subprocess
import sys

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.fixture
def command():
    """Runs the command that the package carries, and returns what it prints."""
    def run(line, code=0):
        result = subprocess.run([sys.executable, "-m", "lightsout", *line.split()], text=True,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
        assert result.returncode == code, result.stderr
        return result.stdout
    return run
