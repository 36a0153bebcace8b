/// Works out how to read a file from its name and first rows, and records why.
///
/// A vendor's format is a declaration in [Layouts]. Any other file is read by its header
/// ([Headers]) or, lacking one, by its shape ([Shapes]). What is in doubt is refused with the flag
/// that settles it. Thread-safe. Start with [Planner] and [Reading].
@NullMarked
package wick.read.layout;

import org.jspecify.annotations.NullMarked;
