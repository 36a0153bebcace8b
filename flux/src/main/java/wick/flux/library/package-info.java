/// The builtins, in files by family. Each family has a `register` method.
@NullMarked
package wick.flux.library;

import org.jspecify.annotations.NullMarked;
