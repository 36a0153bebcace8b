package wick.server.gateway;

import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;
import wick.data.Batch;
import wick.data.MappedRows;
import wick.data.Rows;
import wick.data.Zone;
import wick.query.Answer;
import wick.store.TableName;
import wick.write.Format;
import wick.write.Output;

/// A query that is under way. Its rows are computed as they are read, and it keeps others waiting
/// until it is closed.
public final class Served implements AutoCloseable {
  private final TableName table;
  private final Answer answer;
  private final Zone zone;
  private final Turns.Turn turn;

  Served(TableName table, Answer answer, Zone zone, Turns.Turn turn) {
    this.table = table;
    this.answer = answer;
    this.zone = zone;
    this.turn = turn;
  }

  public TableName table() {
    return table;
  }

  /// In which its times are to be shown.
  public Zone zone() {
    return zone;
  }

  /// How many may compute its rows.
  public int threads() {
    return turn.resources().threads();
  }

  /// They can be read once.
  public Rows rows() {
    Rows rows = answer.rows();
    return new MappedRows(
        rows,
        rows.schema(),
        rows.timeUnit(),
        batch -> {
          turn.resources().checkpoint().run();
          return batch;
        });
  }

  public List<String> notes() {
    return answer.notes();
  }

  public void writeTo(OutputStream out, Format format) {
    new Output(format, zone, threads()).write(rows(), out, _ -> {});
  }

  /// Reads every row, and says how much of the table that took.
  public String explain() {
    Rows rows = rows();
    for (Supplier<Batch> piece = rows.nextPiece(); piece != null; piece = rows.nextPiece()) {
      Batch _ = piece.get();
    }
    return answer.explanation().get();
  }

  @Override
  public void close() {
    try (turn) {
      answer.close();
    }
  }
}
