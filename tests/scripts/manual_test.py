"""Runs the commands that the README and the manual show. Usage: manual_test.py COMMAND

A `console` block must print what it shows, and an `sh` block must succeed. A page's blocks share
one scratch folder. A block under `<!-- long -->`, or a line that ends in `# long`, is left out.
"""

import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^(<!-- long -->\n)?```(console|sh)\n(.*?)^```$", re.M | re.S)


def commands_in(page):
    """Each command, with its output, or None where it only has to succeed."""
    for long, language, text in BLOCK.findall(page.read_text()):
        if long:
            continue
        if language == "console":
            for entry in re.split(r"^\$ ", text, flags=re.M)[1:]:
                command, output = entry.split("\n", 1)
                yield command, output
        else:
            for command in text.replace("\\\n", "").splitlines():
                if not command.endswith("# long"):
                    yield command, None


def failure_of(command, expected, folder):
    result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, check=False,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, errors="replace")
    if expected is None:
        return f"exit code {result.returncode}\n{result.stdout[-500:]}" if result.returncode else ""
    return "".join(difflib.unified_diff(expected.splitlines(True), result.stdout.splitlines(True),
                                        "shown", "printed"))


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    for target, anchor in re.findall(r'(?:\]\(|src=")([^)"#:]*)#?([^)":]*)[)"]', prose):
        path = page.parent / target if target else page
        if not path.exists():
            yield target
        elif anchor and anchor not in anchors_in(path):
            yield f"{target}#{anchor}"


def main():
    os.environ["PATH"] = f"{Path(sys.argv[1]).resolve().parent}:{os.environ['PATH']}"
    failures = []
    count = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        failures += [f"{page.name}: a broken link to {link}" for link in broken_links(page)]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "scripts").symlink_to(ROOT / "scripts")
            for command, expected in commands_in(page):
                count += 1
                if failure := failure_of(command, expected, folder):
                    failures.append(f"{page.name}: {command}\n{failure}")
    print(*failures, f"{count} commands were run.", sep="\n")
    return 1 if failures or count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
