"""What the installed wheel says of its licences, and the check that its build makes."""

import importlib.metadata
import pathlib
import subprocess
import sys

import pytest

SCRIPT = pathlib.Path(__file__).resolve().parents[2] / "scripts/wheel_licenses.py"


def test_the_wheel_names_and_holds_the_licences_of_what_it_carries():
    wheel = importlib.metadata.distribution("lightsout-gf2")
    texts = {pathlib.Path(name).name: wheel.read_text(f"licenses/{name}")
             for name in wheel.metadata.get_all("License-File")}
    assert all(texts.values()) and {"LICENSE", "nanobind.txt", "LGPL-3.0.txt"} <= set(texts)
    carried = [file.name for file in wheel.files if file.parts[0].endswith(".libs")]
    assert any(name.startswith("libflint") for name in carried)
    assert all(name in texts["NOTICE.txt"] for name in carried)
    licenses = wheel.metadata["License-Expression"].split(" AND ")
    assert {"MIT", "BSD-3-Clause", "LGPL-3.0-or-later"} <= set(licenses)


@pytest.mark.parametrize("library, objection", [
    ("libgf2x-0123abcd.so.3.0.0", "is under GPL"), ("libreadline-0123abcd.so.8", "no known"),
    ("libgomp-0123abcd.so.1", ""), ("libgmp-0123abcd.so.10.5.0", "")])
def test_the_build_refuses_a_library_under_the_gpl_or_unknown(library, objection, tmp_path):
    for name, text in ((f"a.libs/{library}", ""),
                       ("a.dist-info/METADATA", "License-Expression: MIT\n")):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    done = subprocess.run([sys.executable, SCRIPT, tmp_path], capture_output=True, text=True)
    assert done.returncode == bool(objection) and objection in done.stderr
