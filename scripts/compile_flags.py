"""Reads how a CMake build compiles each source."""

import json
import re
import shlex
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Flags = tuple[str, ...]
PLAIN: Flags = ("-std=c++20", f"-I{ROOT}", f"-I{ROOT / 'core'}")


def sources_by_flags(build: Path, wanted: list[Path]) -> list[tuple[Flags, list[Path]]]:
    """Groups the wanted sources by target and flags, the largest group first.

    A kernel is in a group for each instruction set. A source that the build does not compile is in
    a group of its own.
    """
    groups: dict[tuple[str, Flags], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        end = words.index("-o")
        target = words[end + 1].split(".dir/")[0]
        flags = tuple(word for word in words[1:end] if not re.match("-O|-fPI|--param", word))
        unit = Path(entry["file"])
        joined = re.findall(r'#include "(.*)"', unit.read_text()) if unit.suffix == ".cxx" else []
        sources = [Path(name).resolve() for name in joined or [unit]]
        groups[target, flags] += [source for source in sources if source in wanted]
    found = [(flags, sorted(paths)) for (_, flags), paths in groups.items() if paths]
    others = set(wanted).difference(*groups.values())
    found += [(PLAIN, [path]) for path in sorted(others)]
    return sorted(found, key=lambda group: -len(group[1]))
