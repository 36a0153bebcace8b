package wick.server.pipeline;

import wick.live.Care;
import wick.store.TableName;

/// One table of one pipeline, and the name that it has in the store.
public record PipelineTable(TableName name, Pipeline pipeline, TableSchema schema) {
  /// When its rows go from the journal to files.
  public Care care() {
    return schema.writesIntraday()
        ? pipeline.care()
        : new Care(Pipeline.UNTIL_ROLLOVER, Care.USUAL.flushRows(), null);
  }

  PipelineTable in(String bucket) {
    return new PipelineTable(new TableName(bucket, schema.name()), pipeline, schema);
  }
}
