"""A study's output: each table is printed, saved as CSV and added to report.md, and each plot is saved as PNG."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from game.errors import Problem


class Report:
    def __init__(self, folder: Path) -> None:
        self.folder, self._parts = folder.expanduser(), list[str]()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / "report.md").touch()
        except OSError as error:
            raise Problem(f"The study cannot write to {folder}: {error.strerror}.") from None

    def note(self, text: str) -> None:
        print(text, end="\n\n", flush=True)
        self._add(text)

    def table(self, name: str, title: str, table: pd.DataFrame, decimals: int = 3) -> None:
        table = table.astype(dict.fromkeys(table.select_dtypes("float32"), float)).round(decimals)
        # A name from a file must not become a formula in a spreadsheet.
        table.replace(r"^(?=[=+@-])", "'", regex=True).to_csv(self.folder / f"{name}.csv", index=False)
        print(title, table.to_string(index=False, na_rep=""), sep="\n", end="\n\n", flush=True)
        cells = table.astype(object).fillna("").to_numpy().tolist()
        rows: list[Any] = [list(table), ["---"] * table.shape[1], *cells]
        self._add(f"## {title}\n\n" + "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows))

    @contextmanager
    def plot(self, name: str, title: str, panels: int = 1, **shared: Any) -> Iterator[Any]:
        """Gives the axes to draw on."""
        figure = Figure(figsize=(3 + 3.5 * panels, 4.6), layout="constrained")
        figure.suptitle(title)
        yield figure.subplots(1, panels, **shared)
        figure.savefig(self.folder / f"{name}.png", dpi=90)
        self._add(f"![{title}]({name}.png)")

    def _add(self, text: str) -> None:
        self._parts.append(text)
        (self.folder / "report.md").write_text("\n\n".join(self._parts) + "\n", encoding="utf-8")
