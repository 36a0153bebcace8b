/// Refinery's pipelines: their configuration, the tables that they declare, and their rollovers.
///
/// One process does the work of all of a pipeline's, so a pipeline is only a set of rules for some
/// tables. Nothing here knows of HTTP. Start with [Pipelines].
@NullMarked
package wick.server.pipeline;

import org.jspecify.annotations.NullMarked;
