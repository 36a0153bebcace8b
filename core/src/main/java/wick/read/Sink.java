package wick.read;

import wick.data.Batch;

/// Takes one thread's share of a scan.
public interface Sink {
  /// Takes some rows of the file at place `file` in [Source#readings].
  ///
  /// Tied ticks of a file are in input order when sorted by `order` and then by row. The order is
  /// negative in a file that runs newest first. The sink may change the batch, but must not keep
  /// it.
  void accept(int file, int order, Batch batch);

  /// Called after the sink's last batch, unless the scan has failed.
  void finish();
}
