/// Wick as a library: open a store, load and append ticks, and ask for bars and ticks.
///
/// Every failure that a user can act on is a [wick.data.WickException], which names the cause and a
/// remedy.
///
/// Start with [Wick].
@NullMarked
package wick;

import org.jspecify.annotations.NullMarked;
