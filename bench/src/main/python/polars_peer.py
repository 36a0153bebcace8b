"""Does one job with Polars, and prints the nanoseconds that it took.

Usage: polars_peer.py quotes|trades INPUT_GLOB OUTPUT [BAR_SECONDS]

It imports little, because one workload times it as a whole process.
"""

import sys
import time

import polars as pl


def scan(layout: str, source: str) -> pl.LazyFrame:
    # Only formats of fixed width reach Polars' fast time parser: `.%3f` does, while
    # `%.3f` and a column declared as Datetime do not.
    text, number = pl.String, pl.Float64
    if layout == "quotes":
        schema = {"sym": text, "time": text, "bid": number, "ask": number}
        time_format = "%Y%m%d %H:%M:%S.%3f"
    else:
        schema = {"time": text, "sym": text, "price": number, "size": number}
        time_format = "%Y-%m-%dT%H:%M:%S.%6fZ"
    rows = pl.scan_csv(source, has_header=layout == "trades", schema=schema)
    parsed = pl.col("time").str.to_datetime(time_format, cache=False)
    return rows.select(parsed, "sym", pl.exclude("time", "sym"))


def price_of(layout: str) -> pl.Expr:
    return pl.col("bid" if layout == "quotes" else "price")


def bar_start(seconds: str) -> pl.Expr:
    return pl.col("time").dt.truncate(f"{seconds}s").alias("start")


def bar_aggregates(layout: str, first: pl.Expr, last: pl.Expr) -> list[pl.Expr]:
    price, size = price_of(layout), pl.col("size")
    sums = [size.sum(), (price * size).sum().alias("turnover")]
    return [
        *(sums if layout == "trades" else []),
        first.alias("open"),
        price.max().alias("high"),
        price.min().alias("low"),
        last.alias("close"),
        pl.len().alias("count"),
    ]


def bar_columns(grouped: pl.LazyFrame, layout: str) -> pl.LazyFrame:
    if layout == "quotes":
        volume = vwap = pl.lit(None, pl.Float64)
    else:
        volume, vwap = pl.col("size"), pl.col("turnover") / pl.col("size")
    return grouped.select(
        pl.col("start").alias("time"),
        pl.col("sym", "open", "high", "low", "close"),
        volume.alias("volume"),
        vwap.alias("vwap"),
        "count",
    )


def bars(ticks: pl.LazyFrame, layout: str, seconds: str) -> pl.LazyFrame:
    price = price_of(layout)
    aggregates = bar_aggregates(layout, price.min_by("time"), price.max_by("time"))
    grouped = ticks.group_by(bar_start(seconds), "sym").agg(aggregates)
    return bar_columns(grouped, layout)


def run(layout: str, source: str, output: str, seconds: str = "") -> None:
    ticks = scan(layout, source)
    result = (bars(ticks, layout, seconds) if seconds else ticks).sort("sym", "time")
    if output.endswith(".parquet"):
        result.sink_parquet(output, compression="snappy", engine="streaming")
    else:
        result.sink_csv(output, engine="streaming")


if __name__ == "__main__":
    began = time.perf_counter_ns()
    run(*sys.argv[1:])
    print(time.perf_counter_ns() - began)
