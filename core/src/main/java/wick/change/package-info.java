/// The rules by which tables change: loads, repeats, keys, deletes, restores and settings.
///
/// Each change is one [wick.store.Edit], and so happens whole or not at all. `wick.store` knows how
/// files are written and committed, and this package which rows they are to have.
///
/// Start with [Load].
@NullMarked
package wick.change;

import org.jspecify.annotations.NullMarked;
