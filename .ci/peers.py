"""Checks that DuckDB, Polars, pyarrow and pandas read a table's folder as Wick does.

Usage: peers.py WICK

Each is given the folder and no options. Times stop at microseconds, because DuckDB
before 2.0 cuts nanoseconds off. Polars and pyarrow also read Wick's Arrow output.
"""

import csv
import io
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import duckdb
import pandas as pd  # type: ignore[import-untyped]
import polars as pl
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

TRADES = """\
time,sym,price,size,id,desk,maker,note
1969-12-31T23:59:59.999Z,0700,0.1,100,9007199254740993,0700,true,"a, b"
2024-05-14T10:00:00.250Z,0700,,200,2,0700,false,
2024-05-14T10:00:00.250Z,EUR/USD,1.08375,,3,EUR/USD,,Café日本
2024-06-01T00:00:00Z,EUR/USD,-0.0000000012,0.3,4,EUR/USD,true,007
2024-06-02T00:00:00Z,_x,64000.1,1,5,..,false,x
2024-06-03T00:00:00Z,no desk,2,1,6,,false,x
"""

# Finer times, and new columns with the names of the folders' keys.
LATER = """\
time,sym,price,size,id,desk,month,part
2024-07-01T00:00:00.000001Z,0700,3,1,7,0700,Z24,A
"""

PARSERS: dict[str, Callable[[str], object]] = {
    "time": datetime.fromisoformat,
    "price": float,
    "size": float,
    "id": int,
    "maker": lambda cell: cell == "true",
}

READERS: dict[str, Callable[[str], pa.Table]] = {
    "DuckDB": lambda folder: duckdb.read_parquet(folder).to_arrow_table(),
    "Polars": lambda folder: pl.read_parquet(folder).to_arrow(),
    "pyarrow": pq.read_table,
    "pandas": lambda folder: pa.Table.from_pandas(pd.read_parquet(folder)),
}

ARROW_READERS: dict[tuple[str, str], Callable[[str], pa.Table]] = {
    ("pyarrow", "arrow"): lambda file: pa.ipc.open_file(file).read_all(),
    ("pyarrow", "arrows"): lambda file: pa.ipc.open_stream(file).read_all(),
    ("Polars", "arrow"): lambda file: pl.read_ipc(file).to_arrow(),
    ("Polars", "arrows"): lambda file: pl.read_ipc_stream(file).to_arrow(),
}


@dataclass(frozen=True)
class Table:
    launcher: str
    store: Path
    name: str

    def wick(self, *arguments: str, text: str = "") -> str:
        command = [self.launcher, *arguments, "--quiet", "--store", str(self.store)]
        return subprocess.check_output(command, input=text, encoding="utf-8")

    def load(self, text: str, *flags: str) -> None:
        self.wick("load", self.name, "-", *flags, text=text)

    def change(self, action: str, *flags: str) -> None:
        self.wick("table", action, self.name, *flags)

    def check(self, state: str, count: int) -> None:
        names, *lines = csv.reader(
            io.StringIO(self.wick("ticks", "--table", self.name))
        )
        expected = Counter(tuple(map(parse, names, line)) for line in lines)
        if len(lines) != count:
            sys.exit(f"{self.name}, {state}: Wick gives {lines}, not {count} rows")
        folder = str(self.store / "tables" / "default" / self.name)
        for peer, read in READERS.items():
            rows = read(folder).select(names).to_pylist()
            found = Counter(tuple(row.values()) for row in rows)
            if found != expected:
                sys.exit(
                    f"{self.name}, {state}: {peer} lacks {list(expected - found)}"
                    f" and adds {list(found - expected)}"
                )
        for (peer, suffix), read in ARROW_READERS.items():
            file = str(self.store.parent / f"ticks.{suffix}")
            self.wick("ticks", "--table", self.name, "-o", file)
            rows = read(file).to_pylist()
            if Counter(tuple(row.values()) for row in rows) != expected:
                sys.exit(f"{self.name}, {state}: {peer} reads .{suffix} as {rows}")
        print(f"{self.name}, {state}: all agree")


def parse(column: str, cell: str) -> object:
    return PARSERS.get(column, str)(cell) if cell else None


def main(launcher: str, store: Path) -> None:
    for partitioning in ("month", "desk", "none"):
        table = Table(launcher, store, f"by-{partitioning}")
        table.load(TRADES, "--partition-by", partitioning)
        table.check("loaded", 6)
        table.change("delete", "--sym", "EUR/USD")
        table.check("after a delete", 4)
        table.load(LATER)
        table.check("with new columns", 5)
        table.change("restore")
        table.check("restored", 7)
        table.change("delete", "--all")
        table.check("emptied", 0)

    table = Table(launcher, store, "created")
    table.change("create", "time:time", "sym:symbol", "price:double")
    table.check("empty", 0)

    table = Table(launcher, store, "reference")
    table.load("sym,name\n0700,Tencent\nACME,\n")
    table.check("loaded", 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], Path(scratch) / "store")
