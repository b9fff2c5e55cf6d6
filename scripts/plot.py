#!/usr/bin/env python3
"""Runs lightsout-plot from the checkout, with nothing built. It also draws the benchmarks."""

import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

SYSTEM_PYTHON = "/usr/bin/python3"

# The plots need nothing else of the package, so they are imported without it.
sys.path.append(str(Path(__file__).resolve().parents[1] / "python/lightsout"))


def ensure_libraries() -> None:
    """Starts again under the system's Python if need be: pyenv and venvs hide apt's packages."""
    if all(importlib.util.find_spec(name) for name in ("matplotlib", "numpy")):
        return
    if sys.executable != SYSTEM_PYTHON and os.access(SYSTEM_PYTHON, os.X_OK):
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])


def draw_ratios(axes: Any, text: str) -> str:
    import ratio_chart
    return ratio_chart.draw(axes, text)


if __name__ == "__main__":
    ensure_libraries()
    from plotting import command
    command.main(draw_ratios)
