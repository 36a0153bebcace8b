"""Answers one query after another with Polars, from Parquet sorted by symbol and time.

Usage: polars_store.py quotes|trades FILE

ChildEngine.java describes the requests and replies. A query is the name of a method
of Store, and then its arguments.
"""

import sys
import time
from datetime import datetime

import polars as pl
from polars_peer import bar_aggregates, bar_columns, bar_start, price_of


class Store:
    def __init__(self, layout: str, file: str) -> None:
        self.layout = layout
        self.ticks = pl.scan_parquet(file)
        price = price_of(layout)
        self.aggregates = bar_aggregates(layout, price.first(), price.last())

    def bars_by_hash(self, seconds: str) -> pl.DataFrame:
        grouped = self.ticks.group_by("sym", bar_start(seconds)).agg(self.aggregates)
        bars = bar_columns(grouped, self.layout).sort("sym", "time")
        return bars.collect(engine="streaming")

    def bars_by_run(self, seconds: str) -> pl.DataFrame:
        ticks = self.ticks.with_columns(bar_start(seconds)).set_sorted("sym", "start")
        grouped = ticks.group_by("sym", "start", maintain_order=True)
        bars = bar_columns(grouped.agg(self.aggregates), self.layout)
        return bars.collect(engine="streaming")

    def bars_by_window(self, seconds: str) -> pl.DataFrame:
        ticks = self.ticks.set_sorted("sym").rename({"time": "start"})
        grouped = ticks.group_by_dynamic("start", every=f"{seconds}s", group_by="sym")
        return bar_columns(grouped.agg(self.aggregates), self.layout).collect()

    def span(self, symbol: str, start: str, end: str) -> pl.DataFrame:
        within = pl.col("time").is_between(utc(start), utc(end), closed="left")
        ticks = self.ticks.filter(pl.col("sym") == symbol, within)
        return ticks.collect(engine="streaming")

    def last_by_hash(self) -> pl.DataFrame:
        last = self.ticks.group_by("sym").last().sort("sym")
        return last.select("time", pl.exclude("time")).collect(engine="streaming")

    def last_by_run(self) -> pl.DataFrame:
        # Reads the symbols alone, and then only the row groups that hold a last tick.
        runs = self.ticks.select(pl.col("sym").rle().struct.field("len").cum_sum() - 1)
        rows = runs.collect(engine="streaming").to_series()
        numbered = self.ticks.with_row_index()
        last = numbered.filter(pl.col("index").is_in(rows.implode())).drop("index")
        return last.collect(engine="streaming")


def utc(instant: str) -> datetime:
    return datetime.fromisoformat(instant.removesuffix("Z"))


def serve(store: Store) -> None:
    print("ready", flush=True)
    for line in sys.stdin:
        answer, query = line.split("\t")
        name, *arguments = query.split()
        began = time.perf_counter_ns()
        result = getattr(store, name)(*arguments)
        nanos = time.perf_counter_ns() - began
        if answer:
            result.write_parquet(answer, compression="snappy")
        # Freed now, so that the next query is not timed doing it.
        del result
        print(nanos, flush=True)


if __name__ == "__main__":
    serve(Store(*sys.argv[1:]))
