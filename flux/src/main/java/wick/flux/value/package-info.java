/// What an expression gives. Values never change, and most are plain Java objects:
///
/// | Flux | Java |
/// |---|---|
/// | null, bool, int, float, string | `null`, `Boolean`, `Long`, `Double`, `String` |
/// | uint, time, duration | [Uint], [FluxTime], [FluxDuration] |
/// | regexp | RE2/J's `Pattern` |
/// | array, record, dictionary | `List`, [FluxRecord], `Map` |
/// | function | [FluxFunction] |
@NullMarked
package wick.flux.value;

import org.jspecify.annotations.NullMarked;
