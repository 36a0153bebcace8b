package wick.sort;

import java.util.function.Consumer;
import wick.data.Batch;

/// Some rows that are kept elsewhere until they are needed.
///
/// @param rows no fewer than there are
/// @param first no row comes before it
/// @param last no row comes after it
/// @param sorted whether the rows are in order
/// @param loader appends the rows to a batch; any thread may call it, more than once
public record Page(int rows, Place first, Place last, boolean sorted, Consumer<Batch> loader) {}
