package wick.server.influx.line;

/// A line is not line protocol. The message is InfluxDB's, which clients and their users know.
final class BadLine extends Exception {
  private static final long serialVersionUID = 1;

  BadLine(String why) {
    super(why, null, false, false);
  }
}
