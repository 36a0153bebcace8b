/// Runs Flux scripts on a schedule.
///
/// The catalog is the only state. [Tasks] and [Runs] change it from any process, and a server's
/// [Scheduler] does what it finds there, so a restart or a kill loses nothing. Nothing here knows
/// of HTTP.
@NullMarked
package wick.server.task;

import org.jspecify.annotations.NullMarked;
