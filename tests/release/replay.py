"""Replays the command lines that a release was recorded with. Usage: replay.py [--record] COMMAND

Under each `$ command` of commands.txt stand its standard output and any exit code but 0. A long or
binary output is cut short and has a checksum. The commands share one scratch folder. --record
writes the outputs anew, and is only for a released COMMAND.
"""

import difflib
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

TRANSCRIPT = Path(__file__).resolve().with_name("commands.txt")
ENTRY = re.compile(r"^\$ (.*)\n((?:(?!\$ |## ).*\n)*)", re.M)
STABLE_FIELDS = "format version complete exit_code method experiment end".split()


def provenance(contents):
    fields = json.loads(contents)
    return "".join(f"{key} {json.dumps(fields.get(key))}\n" for key in STABLE_FIELDS).encode()


def decoded_png(contents):
    """The header, palette and pixels, which do not depend on the compressor."""
    chunks = {b"IHDR": b"", b"PLTE": b"", b"IDAT": b""}
    place = 8
    while place < len(contents):
        length = int.from_bytes(contents[place:place + 4], "big")
        if (kind := contents[place + 4:place + 8]) in chunks:
            chunks[kind] += contents[place + 8:place + 8 + length]
        place += length + 12
    return chunks[b"IHDR"] + chunks[b"PLTE"] + zlib.decompress(chunks[b"IDAT"])


def shown(output):
    if output.startswith(b"\x89PNG"):
        output = decoded_png(output)
    elif b'"lightsout-provenance"' in output:
        return provenance(output).decode()
    lines = output.decode(errors="replace").splitlines(True)
    is_text = all(line.endswith("\n") and line[:-1].isprintable() and "\ufffd" not in line
                  for line in lines)
    if is_text and len(lines) <= 8 and len(output) <= 400:
        return "".join(lines)
    start = "".join(line for line in lines[:2] if is_text and len(line) <= 100)
    return f"{start}[{len(output)} bytes, sha256 {hashlib.sha256(output).hexdigest()[:16]}]\n"


def outcome_of(command, folder):
    result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, check=False,
                            stdin=subprocess.DEVNULL, capture_output=True)
    return shown(result.stdout) + (f"[exit {result.returncode}]\n" if result.returncode else "")


def main():
    os.environ["PATH"] = f"{Path(sys.argv[-1]).resolve().parent}:{os.environ['PATH']}"
    recorded = TRANSCRIPT.read_text()
    with tempfile.TemporaryDirectory() as folder:
        replayed, count = ENTRY.subn(
            lambda entry: f"$ {entry[1]}\n{outcome_of(entry[1], folder)}", recorded)
    if sys.argv[1] == "--record":
        TRANSCRIPT.write_text(replayed)
        return 0
    sys.stdout.writelines(difflib.unified_diff(recorded.splitlines(True), replayed.splitlines(True),
                                               "released", "now", n=8))
    print(f"{count} commands were run.")
    return 1 if replayed != recorded or count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
