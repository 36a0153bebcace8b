/// Keeps live writes safe until their tables' files have them.
///
/// One process appends, and any may read. A write is acknowledged once its frame is synced. A torn
/// last frame is left out; damage before it is an error that names the place.
///
/// Start with [Journal].
@NullMarked
package wick.journal;

import org.jspecify.annotations.NullMarked;
