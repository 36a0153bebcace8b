/// Reads named text values, such as a command's flags or a URL's parameters, into the requests that
/// the engine takes. Every interface shares these readers, so a name means one thing in all.
///
/// Start with [Parameters].
@NullMarked
package wick.options;

import org.jspecify.annotations.NullMarked;
