package wick.bench;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import wick.data.Text;
import wick.data.Times;
import wick.server.kdb.wire.QKind;

/// Spans of ticks through getTicks, and then as Arrow over HTTP from the same server. Each time
/// runs until the reply's last byte.
///
/// @param spans gives the table and the questions, each for whole days of one symbol
record KdbReads(WarmTrial spans) implements Workload.Trial {
  private static final String ENTRYPOINT =
      "pipeline: {name: Bench, type: entrypoint, processes: {gw: {port: 0}}}";

  @Override
  public Map<Role, Measurement> run(Rig rig) throws IOException {
    List<Question> asked = spans.questions().apply(rig);
    Path store = rig.stores().wick(spans.input());
    try (WickServer server =
            WickServer.configured(
                store, rig.result("config"), Map.of("pipelines/bench.yaml", ENTRYPOINT));
        Engine ipc = new OverIpc(server.connectIpc())) {
      Drill ofIpc = new Drill(ipc, asked, rig.data().scale());
      Drill ofArrow =
          new Drill(new AsArrow(server, spans.input().layout()), asked, rig.data().scale());
      Answers.requireSame(
          ofIpc.warm(name -> rig.result(Role.WICK.fileName(name))).getFirst(),
          ofArrow.warm(name -> rig.result(Role.WICK_BASE.fileName(name))).getFirst());
      return Map.of(
          Role.WICK, Measurement.of(ofIpc.repeat(rig.runs())),
          Role.WICK_BASE, Measurement.of(ofArrow.repeat(rig.runs())));
    }
  }

  /// Its answer is saved as CSV, for the comparison.
  private record AsArrow(Server server, Layout layout) implements Engine {
    @Override
    public List<String> wordings(Question question) {
      return List.of(server.wording(question, WickCommand.TABLE, layout));
    }

    @Override
    public long time(String query) throws IOException {
      return server.time(query + "&format=arrow");
    }

    @Override
    public void save(String query, Path answer) throws IOException {
      server.save(query, answer);
    }

    @Override
    public String format() {
      return "csv";
    }

    @Override
    public void close() {}
  }

  private record OverIpc(Ipc ipc) implements Engine {
    private static final DateTimeFormatter DATE =
        DateTimeFormatter.ofPattern("uuuu.MM.dd", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Override
    public List<String> wordings(Question question) {
      Question.Span span = (Question.Span) question;
      return List.of(
          Text.format(
              "getTicks `dataType`startDate`endDate`idList!(`%s;%s;%s;`$\"%s\")",
              WickCommand.TABLE,
              DATE.format(span.from()),
              DATE.format(span.before().minusNanos(1)),
              span.symbol()));
    }

    @Override
    public long time(String query) throws IOException {
      long began = System.nanoTime();
      ipc.call(query, OutputStream.nullOutputStream());
      return System.nanoTime() - began;
    }

    /// A reply may be larger than Wick's own decoder takes. It has the symbol, the time, and then
    /// columns of floats or longs.
    @Override
    public void save(String query, Path answer) throws IOException {
      ByteArrayOutputStream reply = new ByteArrayOutputStream();
      ipc.call(query, reply);
      ByteBuffer in = ByteBuffer.wrap(reply.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
      List<String> names = symbols(in.position(3));
      int _ = count(in);
      List<String> symbols = symbols(in);
      int times = in.position();
      int stride = 6 + Long.BYTES * symbols.size();
      try (BufferedWriter out = Files.newBufferedWriter(answer)) {
        out.write("time,sym," + String.join(",", names.subList(2, names.size())) + "\n");
        for (int row = 0; row < symbols.size(); row++) {
          int offset = 6 + Long.BYTES * row;
          out.write(
              Times.toInstant(in.getLong(times + offset) + QKind.EPOCH_NANOS)
                  + ","
                  + symbols.get(row));
          for (int column = times + stride; column < in.limit(); column += stride) {
            boolean isFloat = in.get(column) == 9;
            out.write(
                ","
                    + (isFloat
                        ? Double.toString(in.getDouble(column + offset))
                        : Long.toString(in.getLong(column + offset))));
          }
          out.write('\n');
        }
      }
    }

    /// Passes a list's type and attribute.
    private static int count(ByteBuffer in) {
      return in.position(in.position() + 2).getInt();
    }

    private static List<String> symbols(ByteBuffer in) {
      List<String> symbols = new ArrayList<>();
      for (int left = count(in); left > 0; left--) {
        StringBuilder symbol = new StringBuilder();
        for (byte next = in.get(); next != 0; next = in.get()) {
          symbol.append((char) next);
        }
        symbols.add(symbol.toString());
      }
      return symbols;
    }

    @Override
    public String format() {
      return "csv";
    }

    @Override
    public void close() throws IOException {
      ipc.close();
    }
  }
}
