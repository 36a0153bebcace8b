// A task as InfluxDB's users write it. Both official clients create it, in the tests.
settings = {source: "marketdata", target: "ohlc_1m_data", org: "test", span: -3m, every: 1m}

ticks = from(bucket: settings.source)
    |> range(start: settings.span)
    |> filter(fn: (r) => r["_measurement"] == "tradedata")
    |> filter(fn: (r) => r["_field"] == "Last" or r["_field"] == "Size")

named = (name, tables=<-) => tables
    |> map(fn: (r) => ({
        _time: r._time,
        _field: name,
        _measurement: r._measurement,
        _value: r._value,
        topic: r.topic,
        symbol: r.symbol,
    }))
    |> limit(n: 3)

prices = ticks |> filter(fn: (r) => r._field == "Last")

ticks
    |> filter(fn: (r) => r._field == "Size")
    |> aggregateWindow(every: settings.every, fn: sum)
    |> named(name: "volume")
    |> to(bucket: settings.target, org: settings.org)
prices
    |> aggregateWindow(every: settings.every, fn: first)
    |> named(name: "open")
    |> to(bucket: settings.target, org: settings.org)
prices
    |> aggregateWindow(every: settings.every, fn: min)
    |> named(name: "low")
    |> to(bucket: settings.target, org: settings.org)
prices
    |> aggregateWindow(every: settings.every, fn: max)
    |> named(name: "high")
    |> to(bucket: settings.target, org: settings.org)
prices
    |> aggregateWindow(every: settings.every, fn: last)
    |> named(name: "close")
    |> to(bucket: settings.target, org: settings.org)
