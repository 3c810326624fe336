"""Reading the CSV files that someone points a study at."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from game.errors import Problem
from game.seasons import parse_season

Kind = Literal["text", "season", "time", "whole", "number"]
_LARGEST = 2**30
_WANTED = {
    "text": "text",
    "season": "a season such as 2020-21",
    "time": "a time such as 2020-09-12 15:00",
    "whole": "a whole number, 0 or more",
    "number": "a number such as 7.5, 0 or more",
}


def read_table(file: Path, columns: Mapping[str, Kind], may_be_blank: Collection[str] = ()) -> pd.DataFrame:
    """The named columns, each of its kind. Other columns, empty rows and repeated rows are ignored."""
    try:
        table = pd.read_csv(file, dtype=str, encoding_errors="replace", skipinitialspace=True, index_col=False)
    except OSError as error:
        raise Problem(f"{file} cannot be opened: {error.strerror}.") from None
    except ValueError:
        raise Problem(f"{file} is empty or is not a CSV file.") from None
    table = table.rename(columns=lambda name: name.strip().lower()).dropna(how="all").drop_duplicates()
    if missing := [name for name in columns if list(table).count(name) != 1]:
        raise Problem(f"The first row of {file} must name, once each and with commas between: {', '.join(missing)}.")
    if table.empty:
        raise Problem(f"{file} has no rows.")
    read = {}
    for name, kind in columns.items():
        texts = table[name].str.strip()
        read[name] = _convert(texts, kind)
        wrong = texts[read[name].isna() & (texts.notna() | (name not in may_be_blank))].fillna("")
        if len(wrong):
            raise Problem(f"{file}, row {wrong.index[0] + 2}: {name} is '{wrong.iloc[0][:40]}', not {_WANTED[kind]}.")
    whole = [name for name, kind in columns.items() if kind == "whole" and name not in may_be_blank]
    return pd.DataFrame(read).astype(dict.fromkeys(whole, "int64"))


def _convert(texts: "pd.Series[str]", kind: Kind) -> "pd.Series[Any]":
    """What cannot be read comes back blank."""
    if kind == "text":
        return texts
    if kind == "season":
        return texts.map({text: _season(text) for text in texts.dropna().unique()})
    if kind == "time":
        return pd.to_datetime(texts, format="ISO8601", utc=True, errors="coerce")
    numbers = pd.to_numeric(texts, errors="coerce")
    numbers = numbers.where(numbers.between(0, _LARGEST))
    return numbers.where(numbers % 1 == 0) if kind == "whole" else numbers.astype("float32")


def _season(text: str) -> str | None:
    try:
        return parse_season(text)
    except Problem:
        return None
