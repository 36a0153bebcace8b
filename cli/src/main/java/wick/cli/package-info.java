/// The `wick` command: a small class a command, none of which holds market logic.
///
/// Start with [Main].
@NullMarked
package wick.cli;

import org.jspecify.annotations.NullMarked;
