package wick.bench;

import java.util.Locale;

/// Who does a workload's job.
enum Role {
  WICK,
  /// Wick on the smaller job, or by the other protocol, that it is held against.
  WICK_BASE,
  DUCKDB,
  POLARS,
  QUESTDB,
  /// What the disk would allow a program that took no time itself.
  DISK;

  String fileName(String extension) {
    return name().toLowerCase(Locale.ROOT) + "." + extension;
  }
}
