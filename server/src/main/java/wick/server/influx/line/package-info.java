/// InfluxDB's line protocol, from the bytes of a request to one batch for each measurement.
///
/// [PlainLines] is the grammar: it reads any line, and says what is wrong with a bad one. It leaves
/// the spellings that it met with the [Measurements], so that [QuickLines] need only recognise
/// them. Any line that the quick path does not recognise is read again by the plain one.
///
/// Knows nothing of HTTP. Start with [LineParser], and take one from [Parsers].
@NullMarked
package wick.server.influx.line;

import org.jspecify.annotations.NullMarked;
