/// Downloads the files that a URL stands for: one file, a listing, or a template.
///
/// A file appears whole or not at all, and only inside the folder given. Headers go to the given
/// host alone, and no message shows a header, a password or a query.
///
/// Any number of threads and processes may fetch into one folder. Uses `wick.data` alone. Start
/// with [Fetch].
@NullMarked
package wick.fetch;

import org.jspecify.annotations.NullMarked;
