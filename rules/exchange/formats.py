"""The formats that tables can be exported in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.exchange.foundry import write_foundry
from rules.exchange.markdown import write_markdown
from rules.exchange.roll20 import write_roll20
from rules.exchange.sheets import write_csv
from rules.tables import Table


@dataclass(frozen=True)
class Format:
    """`write` raises TableError for a table whose odds the format cannot hold."""

    label: str
    extension: str
    content_type: str
    write: Callable[[Sequence[Table]], bytes]


FORMATS = {
    "foundry": Format("Foundry VTT", "json", "application/json", write_foundry),
    "markdown": Format("Markdown", "md", "text/markdown; charset=utf-8", write_markdown),
    "roll20": Format("Roll20", "txt", "text/plain; charset=utf-8", write_roll20),
    "csv": Format("CSV", "csv", "text/csv; charset=utf-8", write_csv),
}
