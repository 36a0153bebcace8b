/// Runs Flux, InfluxDB's query language. Its packages each use only those before them: `value`,
/// `syntax`, `table`, `eval`, `library`, `store`. Start with [Flux].
@NullMarked
package wick.flux;

import org.jspecify.annotations.NullMarked;
