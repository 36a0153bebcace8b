package wick.write;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static wick.write.Results.output;
import static wick.write.Results.row;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wick.data.Batch;
import wick.data.Field;
import wick.data.MappedRows;
import wick.data.Rows;
import wick.data.Schema;
import wick.data.Times;
import wick.data.Type;

/// Arrow's own Java library reads what Wick writes.
class ArrowOutputTest {
  private static final Schema EVERY_TYPE =
      Schema.of(
          new Field("time", Type.TIME),
          new Field("sym", Type.SYMBOL),
          new Field("price", Type.DOUBLE),
          new Field("volume", Type.DECIMAL),
          new Field("id", Type.INTEGER),
          new Field("maker", Type.BOOLEAN),
          new Field("note", Type.TEXT));

  /// The schema, and then a line for each row.
  private static List<String> readBack(Format format, Rows rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    output(format).write(rows, out, _ -> {});
    byte[] bytes = out.toByteArray();
    try (BufferAllocator memory = new RootAllocator();
        ArrowReader reader =
            format == Format.ARROW
                ? new ArrowStreamReader(new ByteArrayInputStream(bytes), memory)
                : new ArrowFileReader(new ByteArrayReadableSeekableByteChannel(bytes), memory)) {
      List<String> lines = new ArrayList<>();
      lines.add(reader.getVectorSchemaRoot().getSchema().getFields().toString());
      while (reader.loadNextBatch()) {
        List<FieldVector> columns = reader.getVectorSchemaRoot().getFieldVectors();
        for (int row : Batch.allRows(reader.getVectorSchemaRoot().getRowCount())) {
          lines.add(columns.stream().map(each -> "" + each.getObject(row)).collect(joining(",")));
        }
      }
      return lines;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ARROW", "FEATHER"})
  void everyTypeAndItsNullSurvive(Format format) throws IOException {
    Rows rows =
        Results.of(
            EVERY_TYPE,
            row(-1, "EUR/USD", 1.125, "100000000000000000000.50", 9007199254740993L, 1, "=ok"),
            row(null, null, null, null, null, null, null),
            row(7, "日本", 120, "0.1", 12, 0, "x"));
    assertThat(readBack(format, rows))
        .containsExactly(
            "[time: Timestamp(NANOSECOND, UTC), sym: Utf8, price: FloatingPoint(DOUBLE), volume:"
                + " FloatingPoint(DOUBLE), id: Int(64, true), maker: Bool, note: Utf8]",
            "-1,EUR/USD,1.125,1.0E20,9007199254740993,true,=ok",
            "null,null,null,null,null,null,null",
            "7,日本,120.0,0.1,12,false,x");
  }

  @ParameterizedTest
  @EnumSource(names = {"ARROW", "FEATHER"})
  void piecesOfAnySizeComeInOrder(Format format) throws IOException {
    assertThat(readBack(format, Results.counting(0, 9_000, 1, 0, 17, 5, 300)).stream().skip(1))
        .containsExactlyElementsOf(IntStream.range(0, 9_323).mapToObj(String::valueOf).toList());
    assertThat(readBack(format, Results.counting())).containsExactly("[n: Int(64, true)]");
  }

  @Test
  void timesKeepTheirUnitAndRunsOfSymbolsTheirText() throws IOException {
    Schema schema = EVERY_TYPE.project(List.of("time", "sym"));
    List<String> expected =
        new ArrayList<>(List.of("[time: Timestamp(MILLISECOND, UTC), sym: Utf8]"));
    Object[][] cells = new Object[100][];
    for (int row = 0; row < cells.length; row++) {
      String symbol = row % 50 == 49 ? null : "ABC".repeat(1 + row / 23);
      cells[row] = row((row - 3) * Times.MILLI, symbol);
      expected.add((row - 3) + "," + symbol);
    }
    Rows rows =
        new MappedRows(Results.of(schema, cells), schema, TimeUnit.MILLISECONDS, same -> same);
    assertThat(readBack(Format.ARROW, rows)).isEqualTo(expected);
  }

  @Test
  void extensionsMeanWhatTheyDoToOtherReaders() {
    assertThat(Stream.of("a.arrow", "a.feather", "a.arrows").map(Path::of).map(Format::ofFile))
        .containsExactly(Format.FEATHER, Format.FEATHER, Format.ARROW);
  }
}
