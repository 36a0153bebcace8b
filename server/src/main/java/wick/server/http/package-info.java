/// HTTP on Jetty: routes, tokens, limited bodies, streamed replies and errors in InfluxDB's form.
///
/// An [Endpoint] blocks a thread of its own, answers through its [Call], and fails by throwing.
/// Start with [Route].
@NullMarked
package wick.server.http;

import org.jspecify.annotations.NullMarked;
