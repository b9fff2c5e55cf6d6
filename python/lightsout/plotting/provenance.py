"""What a table's provenance adds to its figure."""

import json
from pathlib import Path
from typing import Any, Callable, Mapping, NamedTuple

from . import BadInput

PLURALS = {"torus": "tori", "cylinder": "cylinders"}
PHRASES = {"preset": "{} preset", "rule": "{} rule", "stencil": "stencil {}", "mask": "mask {}",
           "shape": "{} shape", "modulus": "mod {}", "where": "where {}",
           "only": "only {}", "start": "from {}", "target": "to {}",
           "singular": "singular sizes", "primitive": "primitive sizes"}


class Provenance(NamedTuple):
    question: str = ""
    settings: Mapping[str, Any] = {}
    unfinished: bool = False

    def qualify(self, title: str) -> str:
        """As in "Nullity of n×n tori, knight rule"."""
        if (topology := str(self.settings.get("topology", "grid"))) != "grid":
            title = title.replace("boards", PLURALS.get(topology, f"{topology} boards"))
        parts = [phrase.format(str(self.settings[name])[:30]) for name, phrase in PHRASES.items()
                 if name in self.settings]
        return ", ".join([title, *parts])


def bytes_of_rows(table: Path) -> int:
    """The provenance does not count the brackets and the commas that make JSON rows an array."""
    size = table.stat().st_size
    if not table.is_file():
        return size
    with table.open("rb") as file:
        if file.read(2) != b"[\n":
            return size
        return size - 2 - sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))


def read(table: str, warn: Callable[[str], None]) -> Provenance:
    path = Path(table + ".meta.json")
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Provenance()
    except (OSError, ValueError, RecursionError):
        raise BadInput(f"cannot read {path}, which says whether the table is finished; "
                       "mend or remove it") from None
    if not isinstance(record, dict) or record.get("format") != "lightsout-provenance":
        return Provenance()
    if unfinished := record.get("complete") is False:
        warn(f"warning: {path} says that the sweep is unfinished; the figure is marked so")
    try:
        if not unfinished and record["end"]["bytes"] != bytes_of_rows(Path(table)):
            warn(f"warning: {table} has changed since {path} was written, so the title leaves "
                 "that out")
            return Provenance()
        experiment = record["experiment"]
        return Provenance(str(experiment["command"]), dict(experiment["settings"]), unfinished)
    except (KeyError, TypeError, ValueError, OSError):
        return Provenance(unfinished=unfinished)
