package wick.parquet;

import dev.hardwood.reader.ColumnReader;
import wick.data.Column;

/// Turns the batch that a column reader stands at into a new column.
interface Decoder {
  Column decode(ColumnReader reader);
}
