"""Reading the CSV files that someone points a study at."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from game.errors import Problem


def read_table(file: Path, columns: Mapping[str, str], may_be_blank: frozenset[str] = frozenset()) -> pd.DataFrame:
    """The named columns, in the given types. Other columns are ignored."""
    try:
        table = pd.read_csv(file, encoding_errors="replace", skipinitialspace=True, index_col=False, low_memory=False)
    except OSError as error:
        raise Problem(f"{file} cannot be opened: {error.strerror}.") from None
    except ValueError:
        raise Problem(f"{file} is empty or is not a CSV file.") from None
    table = table.rename(columns=lambda name: name.strip().lower()).dropna(how="all")
    if missing := [name for name in columns if name not in table]:
        raise Problem(f"{file} needs a comma-separated header row with: {', '.join(missing)}.")
    if table.empty:
        raise Problem(f"{file} has no rows.")
    for name, kind in columns.items():
        if name not in may_be_blank and table[name].isna().any():
            raise Problem(f"{file} has a blank '{name}' in row {table.index[table[name].isna()][0] + 2}.")
        try:
            table[name] = (
                table[name].astype("str").str.strip()
                if kind == "str"
                else table[name].astype(pd.api.types.pandas_dtype(kind))
            )
        except (ValueError, TypeError):
            raise Problem(f"{file} has a value in '{name}' that cannot be read as {kind}.") from None
    return table[list(columns)]
