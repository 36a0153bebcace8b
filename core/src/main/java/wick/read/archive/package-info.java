/// Turns what the user names (files, folders, globs, standard input) into streams of bytes.
///
/// Containers are told by their first bytes, not their names. Every checksum that a container
/// carries is checked. Knows nothing of ticks. Start with [Inputs].
@NullMarked
package wick.read.archive;

import org.jspecify.annotations.NullMarked;
