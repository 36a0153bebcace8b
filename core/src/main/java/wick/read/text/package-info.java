/// Cuts delimited text into chunks and cells, and turns cells into columns.
///
/// One tokenizer serves every layout. Each decoder is one tight loop over a column that takes eight
/// bytes at a time, and hands any cell that it does not recognise to the plain parsers of
/// `wick.data`. Chunk readers are thread-safe; everything else belongs to one thread. Start with
/// [Tokenizer].
@NullMarked
package wick.read.text;

import org.jspecify.annotations.NullMarked;
