/// Invented currency quotes in TrueFX's format, for the tour and the benchmarks.
///
/// A seed gives the same bytes on any number of threads, in any zone and locale. Start with
/// [SampleData].
@NullMarked
package wick.cli.sample;

import org.jspecify.annotations.NullMarked;
