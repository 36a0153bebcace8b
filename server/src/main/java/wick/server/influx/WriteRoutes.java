package wick.server.influx;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wick.data.UsageException;
import wick.live.Live;
import wick.live.Receipt;
import wick.server.auth.Action;
import wick.server.auth.Bucket;
import wick.server.http.Access;
import wick.server.http.Call;
import wick.server.http.Code;
import wick.server.http.Refusal;
import wick.server.http.Route;
import wick.server.influx.line.LineParser;
import wick.server.influx.line.Parsers;
import wick.server.influx.line.Points;
import wick.server.influx.line.Precision;

/// Line protocol, on the paths of InfluxDB 2 and 1.
final class WriteRoutes {
  /// After gunzip.
  static final int BODY_BYTES = 64 << 20;

  private final Live live;
  private final Lookup lookup;
  private final Parsers parsers = new Parsers();

  WriteRoutes(Live live, Lookup lookup) {
    this.live = live;
    this.lookup = lookup;
  }

  List<Route> routes() {
    return List.of(
        new Route("POST", "/api/v2/write", Access.TOKEN, this::writeV2),
        new Route("POST", "/write", Access.V1_TOKEN, this::writeV1));
  }

  private void writeV2(Call call) throws IOException {
    Bucket bucket = lookup.target(call);
    Precision precision = precisionOf(call);
    if (precision == null) {
      throw new Refusal(
          Code.INVALID, "invalid precision; valid precision units are ns, us, ms, and s");
    }
    write(call, bucket, precision);
  }

  private void writeV1(Call call) throws IOException {
    String database = call.requiredParameter("db");
    String policy = call.parameter("rp");
    String name = policy == null ? database : database + "/" + policy;
    // InfluxDB 1's default policy, which some clients always name.
    if ("autogen".equals(policy) && lookup.find(call, name) == null) {
      name = database;
    }
    Bucket bucket = lookup.bucket(call, name, Action.WRITE);
    write(call, bucket, requireNonNullElse(precisionOf(call), Precision.NS));
  }

  private static @Nullable Precision precisionOf(Call call) {
    return Precision.named(requireNonNullElse(call.parameter("precision"), "ns"));
  }

  private void write(Call call, Bucket bucket, Precision precision) throws IOException {
    LineParser parser = parsers.take();
    try {
      Points points = parse(parser, call.body(BODY_BYTES), bucket, precision);
      Receipt receipt = live.write(points.writes());
      long dropped = points.dropped() + receipt.dropped();
      if (dropped > 0) {
        String why = points.dropped() > 0 ? points.reason() : receipt.reason();
        throw new Refusal(
            Code.UNPROCESSABLE,
            "failure writing points to database: partial write: " + why + " dropped=" + dropped);
      }
    } finally {
      parsers.giveBack(parser);
    }
  }

  private static Points parse(
      LineParser parser, InputStream body, Bucket bucket, Precision precision) throws IOException {
    try {
      return parser.parse(body, bucket.name(), precision);
    } catch (UsageException e) {
      throw new Refusal(Code.INVALID, e.problem());
    }
  }
}
