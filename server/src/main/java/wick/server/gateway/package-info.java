/// Answers queries for the server's protocols, within limits of time and memory. No HTTP.
///
/// [Gateway] takes the one query type, and Refinery's getTicks and getStats, which it translates
/// into that. [Followers] keeps a query running on live rows. Any thread may use either.
@NullMarked
package wick.server.gateway;

import org.jspecify.annotations.NullMarked;
