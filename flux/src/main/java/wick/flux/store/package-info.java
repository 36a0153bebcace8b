/// The functions that read and write the store. A run needs a [RunStore] among its services.
///
/// `from` gives a [StoredStream], which takes the steps after it into a [Reading] for as long as it
/// can. That becomes one [Scan] for each measurement and field, and those become core's queries.
@NullMarked
package wick.flux.store;

import org.jspecify.annotations.NullMarked;
