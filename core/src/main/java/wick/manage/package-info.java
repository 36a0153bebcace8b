/// What `wick table` tells of tables and does to them, apart from how it is asked or shown. The
/// command line and the server both use it.
///
/// Start with [Change] and [Description].
@NullMarked
package wick.manage;

import org.jspecify.annotations.NullMarked;
