"""Runs clang-tidy on many sources at once. Usage: tidy.py BUILD_FOLDER SOURCE...

Most of its time goes to the standard headers, so sources with the same flags are joined into one
file, which pays for them once. A batch that fails is halved until single sources are left. So every
finding that is shown comes from a source on its own, and a clash of names costs only time.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST_BATCH = 20
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
        "--extra-arg=-Wno-unknown-warning-option"]
INCLUDES = [f"--extra-arg=-I{ROOT}", f"--extra-arg=-I{ROOT / 'core'}"]

Flags = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    path: Path
    words: frozenset[str]
    private_names: frozenset[str]
    defines_macro: bool

    @staticmethod
    def read(path: Path) -> "Source":
        code = re.sub(r'//.*|"(?:\\.|[^"\\\n])*"', "", path.read_text())
        private = "".join(re.findall(r"^namespace \{$(.*?)^\} +$", code, re.M | re.S))
        # Once formatted, a declaration starts a line, and its name is the word before one of these.
        names = re.findall(r"^\w(?:[^\n(={]*?\W)??(\w+)(?:\(| =|;| ?\{| : )", private, re.M)
        return Source(path, frozenset(re.findall(r"(?<![.\w])\w+", code)), frozenset(names),
                      "#define" in code)

    def may_join(self, other: "Source") -> bool:
        """Whether neither changes what the other means."""
        return not (self.defines_macro or other.defines_macro or self.private_names & other.words
                    or other.private_names & self.words)


@dataclass
class Batch:
    sources: list[Source]
    # None for a source that the build does not compile, whose flags clang-tidy guesses.
    flags: Flags | None


def read_flags(build: Path) -> dict[Path, list[Flags]]:
    """The flags of each source; a kernel has some for each instruction set."""
    flags = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()].append(tuple(words[1:words.index("-o")]))
    return flags


def make_batches(build: Path, paths: list[Path]) -> list[Batch]:
    flags_of = read_flags(build)
    batches: list[Batch] = []
    for source in map(Source.read, sorted(paths)):
        if source.path not in flags_of:
            batches.append(Batch([source], None))
        for flags in flags_of.get(source.path, []):
            for batch in batches:
                if (batch.flags == flags and len(batch.sources) < LARGEST_BATCH
                        and all(map(source.may_join, batch.sources))):
                    batch.sources.append(source)
                    break
            else:
                batches.append(Batch([source], flags))
    return sorted(batches, key=lambda batch: -len(batch.sources))


def run_tidy(build: Path, path: Path, flags: Flags | None) -> str | None:
    """The output, if it fails."""
    where = ["-p", str(build), *INCLUDES] if flags is None else ["--", *flags]
    result = subprocess.run([*TIDY, str(path), *where], text=True, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, check=False)
    return result.stdout if result.returncode != 0 else None


def lint(build: Path, batch: Batch) -> bool:
    sources = batch.sources
    if len(sources) == 1:
        output = run_tidy(build, sources[0].path, batch.flags)
        if output is not None:
            print(f"{sources[0].path}:\n{output}", file=sys.stderr)
        return output is None

    # Joined as text and not by #include, since some checks look only at the main file.
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        joined.write("".join(source.path.read_text() for source in sources))
        joined.flush()
        output = run_tidy(build, Path(joined.name), batch.flags)
    if output is None:
        return True
    half = len(sources) // 2
    passed = all([lint(build, Batch(part, batch.flags))
                  for part in (sources[:half], sources[half:])])
    if passed:
        clash = re.search(r"error: (.*)", output)
        print(f"A batch was split, which is slow: {clash[1] if clash else output}", file=sys.stderr)
    return passed


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    build, *paths = (Path(word).resolve() for word in sys.argv[1:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda batch: lint(build, batch), make_batches(build, paths)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
