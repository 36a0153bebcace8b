/// Reads a script into a tree, in which every node knows its line and column.
@NullMarked
package wick.flux.syntax;

import org.jspecify.annotations.NullMarked;
