/// kdb+ IPC on the pipelines' ports: a tickerplant's `upd` and `.u.sub`, and a gateway's `getTicks`
/// and `getStats`.
///
/// Each connection has a thread, which handles its messages in order, and one more for each table
/// that it subscribes to. Rows go to the live path, and queries to the gateway. Start with
/// [KdbListener], then [Session].
@NullMarked
package wick.server.kdb;

import org.jspecify.annotations.NullMarked;
