"""Gives an unpacked wheel the licences of the shared libraries that it carries.

Usage: wheel_licenses.py FOLDER. It fails on a library that is under the GPL or is not listed here.
What is compiled in from headers is in every wheel, so pyproject.toml covers that.
"""

import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

TEXTS = Path("python/licenses/libraries")
ROOT = Path(__file__).resolve().parent.parent


class Library(NamedTuple):
    license: str
    source: str
    texts: tuple[str, ...] = ()


# The LGPL and GCC's exception are additions to the text of the GPL.
LGPL = ("LGPL-3.0.txt", "GPL-3.0.txt")
LIBRARIES = {
    "libboost_program_options": Library("BSL-1.0", "https://www.boost.org"),
    "libflint": Library("LGPL-3.0-or-later", "https://flintlib.org", LGPL),
    "libfmt": Library("MIT", "https://fmt.dev"),
    "libgmp": Library("LGPL-3.0-or-later", "https://gmplib.org", LGPL),
    "libgomp": Library("GPL-3.0-or-later WITH GCC-exception-3.1", "https://gcc.gnu.org",
                       ("GCC-exception-3.1.txt", "GPL-3.0.txt")),
    "libmpfr": Library("LGPL-3.0-or-later", "https://www.mpfr.org", LGPL),
    "libpng16": Library("libpng-2.0", "http://www.libpng.org", ("libpng.txt",)),
    # A FLINT that is built with NTL brings this.
    "libgf2x": Library("GPL-3.0-or-later", "https://gitlab.inria.fr/gf2x/gf2x"),
}


def library_of(file: Path) -> Library | None:
    """auditwheel names its copies as in libfmt-0123abcd.so.9."""
    return LIBRARIES.get(re.sub(r"(-[0-9a-f]{8})?\.so.*", "", file.name))


def objection(file: Path) -> str | None:
    if (library := library_of(file)) is None:
        return f"{file.name} has no known licence; list it in {Path(__file__).name}"
    if re.match("A?GPL", library.license) and not library.license.endswith("GCC-exception-3.1"):
        return f"{file.name} is under {library.license}, which would bind the whole wheel"
    return None


def add_licenses(info: Path, carried: dict[str, Library]) -> None:
    folder = info / "licenses" / TEXTS
    folder.mkdir(parents=True, exist_ok=True)
    for text in {text for library in carried.values() for text in library.texts}:
        shutil.copyfile(ROOT / TEXTS / text, folder / text)
    (folder / "NOTICE.txt").write_text(
        "This wheel carries these shared libraries. Each may be replaced by another build of it.\n"
        + "".join(f"\n{name}\n  licence: {library.license}\n  source: {library.source}\n"
                  for name, library in carried.items()))

    def with_libraries(found: re.Match[str]) -> str:
        licenses = {*found[1].split(" AND "), *(library.license for library in carried.values())}
        return "\n".join([f"License-Expression: {' AND '.join(sorted(licenses))}",
                          *(f"License-File: {TEXTS / file.name}"
                            for file in sorted(folder.iterdir()))])

    metadata = info / "METADATA"
    text, count = re.subn(r"(?m)^License-Expression: (.*)$", with_libraries,
                          metadata.read_text(encoding="utf-8"), count=1)
    if count == 0:
        sys.exit(f"{metadata} has no License-Expression")
    metadata.write_text(text, encoding="utf-8")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    wheel = Path(sys.argv[1])
    files = sorted(wheel.glob("*.libs/*"))
    if objections := list(filter(None, map(objection, files))):
        sys.exit("\n".join(objections))
    info, = wheel.glob("*.dist-info")
    add_licenses(info, {file.name: found for file in files if (found := library_of(file))})


if __name__ == "__main__":
    main()
