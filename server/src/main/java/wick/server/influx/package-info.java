/// InfluxDB 2's HTTP API, so that its clients work unchanged: writes, deletes and accounts.
///
/// Paths, members, statuses and messages are InfluxDB's. Start with [InfluxRoutes].
@NullMarked
package wick.server.influx;

import org.jspecify.annotations.NullMarked;
