"""Runs clang-tidy on many sources at once. Usage: tidy.py BUILD_FOLDER SOURCE...

Most of its time goes to the standard headers, so the sources of a target are joined into one file,
which pays for them once. That also shows that they can be compiled together in any grouping.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_flags import ROOT, Flags, sources_by_flags

TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
        "--extra-arg=-Wno-unknown-warning-option"]


def lint(flags: Flags, sources: list[Path]) -> bool:
    lines = [(f"{path}:{number}", line) for path in sources
             for number, line in enumerate(path.read_text().splitlines(True), 1)]
    # Joined as text and not by #include, since some checks look only at the main file.
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.writelines(line for _, line in lines)
        joined.flush()
        result = subprocess.run([*TIDY, joined.name, "--", *flags], text=True, check=False,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != 0:
        print(re.sub(re.escape(joined.name) + r":(\d+)", lambda at: lines[int(at[1]) - 1][0],
                     result.stdout), file=sys.stderr)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    build, *paths = (Path(word).resolve() for word in sys.argv[1:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda group: lint(*group), sources_by_flags(build, paths)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
