/// Evaluates a script's tree, and keeps the registry of [Builtins] that it may call.
@NullMarked
package wick.flux.eval;

import org.jspecify.annotations.NullMarked;
