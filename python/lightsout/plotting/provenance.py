"""What a table's provenance adds to its figure."""

import json
from pathlib import Path
from typing import Any, Callable, Mapping, NamedTuple

PLURALS = {"torus": "tori", "cylinder": "cylinders"}
PHRASES = {"preset": "{} preset", "rule": "{} rule", "stencil": "stencil {}", "mask": "mask {}",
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


def read(table: str, warn: Callable[[str], None]) -> Provenance:
    path = Path(table + ".meta.json")
    try:
        record = json.loads(path.read_bytes())
    except FileNotFoundError:
        return Provenance()
    except (OSError, ValueError, RecursionError):
        warn(f"warning: cannot read {path}, so the table may be unfinished")
        return Provenance()
    if not isinstance(record, dict) or record.get("format") != "lightsout-provenance":
        return Provenance()
    if unfinished := record.get("complete") is False:
        warn(f"warning: {path} says that the sweep is unfinished; the figure is marked so")
    try:
        if not unfinished and record["end"]["bytes"] != Path(table).stat().st_size:
            warn(f"warning: {table} has changed since {path} was written, so the title leaves "
                 "that out")
            return Provenance()
        experiment = record["experiment"]
        return Provenance(str(experiment["command"]), dict(experiment["settings"]), unfinished)
    except (KeyError, TypeError, ValueError):
        return Provenance(unfinished=unfinished)
