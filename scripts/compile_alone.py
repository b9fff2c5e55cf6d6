"""Checks that each file compiles alone, with Clang and libc++ and the integer types of macOS.

Usage: compile_alone.py CLANG BUILD_FOLDER FILE...

A build joins sources, which hides a missing include. To save time here, a file starts from a
precompiled header: the commonest standard ones, and a large one that the file includes anyway.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from compile_flags import PLAIN, ROOT, sources_by_flags

COMMON = [*PLAIN, "-stdlib=libc++", "-fopenmp", "-w",
          # Boost before 1.81 needs this.
          "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
          # No iterator is a pointer.
          "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY",
          "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW"]

# Stands in for glibc's header, so that uint64_t and size_t are different types.
TYPES = """
#define _BITS_STDINT_UINTN_H
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;
#define _BITS_STDINT_INTN_H
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
"""
STANDARD = "algorithm atomic functional memory optional span string vector fmt/core.h".split()
# A file takes the first of these that it includes.
LARGE = ["tests/support/catch.hpp", "nlohmann/json.hpp", "lightsout/lightsout.hpp",
         "lightsout/requests/detail/job.hpp", "lightsout/io/problem_reader.hpp",
         "lightsout/methods/method.hpp", "lightsout/gf2/bit_matrix.hpp", "string"]


@cache
def includes_of(path: Path) -> frozenset[str]:
    """Through the project's own headers too."""
    names = re.findall(r'^#include [<"](.*)[>"]', path.read_text(), re.M)
    files = [folder / name for name in names for folder in (ROOT, ROOT / "core")]
    return frozenset(names).union(*(includes_of(file) for file in files if file.is_file()))


def succeeds(command: list[str]) -> bool:
    result = subprocess.run(command, text=True, capture_output=True, check=False)
    print(result.stderr, end="", file=sys.stderr)
    return result.returncode == 0


def precompile(clang: str, scratch: Path, name: str) -> str:
    header = scratch / f"{LARGE.index(name)}.hpp"
    header.write_text(TYPES + "".join(f"#include <{each}>\n" for each in [*STANDARD, name]))
    subprocess.run([clang, *COMMON, "-fpch-instantiate-templates", "-x", "c++-header", header, "-o",
                    f"{header}.pch"], check=True)
    return f"{header}.pch"


def main() -> int:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    clang = sys.argv[1]
    build, *paths = (Path(word).resolve() for word in sys.argv[2:])
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        types = Path(scratch, "types.hpp")
        types.write_text(TYPES)
        precompiled = dict(zip(LARGE, pool.map(lambda name: precompile(clang, Path(scratch), name),
                                               LARGE)))
        commands = []
        for flags, sources in sources_by_flags(build, paths):
            kept = [flag for flag in flags if not flag.startswith(("-W", "-f", "-std"))]
            for source in sources:
                large = next((name for name in LARGE if name in includes_of(source)), LARGE[-1])
                # These flags change what the headers hold.
                is_special = any(flag.startswith(("-m", "-DCATCH")) for flag in kept)
                start = (["-include", str(types)] if is_special
                         else ["-include-pch", precompiled[large]])
                commands.append([clang, *COMMON, *kept, *start, "-fsyntax-only", "-x", "c++",
                                 str(source)])
        return 0 if all(list(pool.map(succeeds, commands))) else 1


if __name__ == "__main__":
    sys.exit(main())
